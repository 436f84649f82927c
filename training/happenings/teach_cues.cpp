// Has the reader label candidates of a run's events, for the quick network to learn from.
//
//   teach_cues STUDY < EVENTS
//
// Each line has an event, a tab, the chances of a report and of a follow-up, a tab and the cues.

#include <absl/strings/str_join.h>

#include <iostream>
#include <random>

#include "happenings/encoder.hpp"
#include "happenings/question.hpp"
#include "happenings/report_cues.hpp"
#include "happenings/understudy.hpp"
#include "query/lookup.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostPosts = 60;

void teach(const Study& study, const std::string& event) {
  const Description description = describe_event(study, event).value();
  const Sought sought(study.matchers(), description);
  std::vector<PostId> posts;
  std::ranges::sample(sought.candidates(), std::back_inserter(posts), kMostPosts, std::mt19937(1));
  const Question question(sought);
  for (const PostId post : posts) {
    const Alignment alignment = align(sought, post);
    const ReportChances chances = chances_from(encode(std::array{question.passage(alignment)})[0]);
    WordVector rest;
    const Cues cues = report_cues(sought, alignment, rest);
    std::cout << event << '\t' << absl::StrJoin(chances, " ") << '\t' << absl::StrJoin(cues.hashes(), " ") << '\n';
  }
}

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const portent::Study study(argv[1]);
  for (std::string event; std::getline(std::cin, event);) portent::teach(study, event);
}
