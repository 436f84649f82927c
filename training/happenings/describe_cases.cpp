// Gives the cues of labelled cases, for fit.py.
//
//   describe_cases STUDY < CASES
//
// A case is a line: an event, a tab and a row of the study's posts; or, for a pair, two rows with a tab between them.
// Each gets a line of cues, which is empty where its post is no candidate for the event.

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <iostream>

#include "happenings/grouping.hpp"
#include "happenings/report_cues.hpp"
#include "query/lookup.hpp"

namespace portent {
namespace {

/// One event, ready for its cases.
class CaseReader {
 public:
  CaseReader(const Study& study, Description description)
      : zone_(study.clock().zone()), description_(std::move(description)), sought_(study.matchers(), description_) {}

  Cues cues(const std::vector<PostId>& posts) {
    if (!std::ranges::all_of(posts, [&](PostId post) { return std::ranges::binary_search(candidates_, post); }))
      return {};
    WordVector rest;
    if (posts.size() == 1) return report_cues(sought_, align(sought_, posts[0]), rest);
    if (!news_days_) news_days_.emplace(find_reports(sought_, zone_));
    const Report earlier = judge_post(sought_, posts[0], zone_);
    const Report later = judge_post(sought_, posts[1], zone_);
    return pair_cues(sought_, {sought_, earlier}, {sought_, later}, news_days_->near(later.day));
  }

 private:
  Zone zone_;
  Description description_;
  Sought sought_;
  std::vector<PostId> candidates_ = sought_.candidates();
  std::optional<NewsDays> news_days_;
};

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using namespace portent;
  if (argc != 2) return 2;
  const Study study(argv[1]);
  std::string event;
  std::optional<CaseReader> reader;
  for (std::string line; std::getline(std::cin, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (std::exchange(event, fields[0]) != fields[0]) {
      reader.reset();
      if (auto description = describe_event(study, event)) reader.emplace(study, *std::move(description));
    }
    std::vector<PostId> posts;
    for (const std::string& row : std::span(fields).subspan(1)) posts.push_back(std::stoul(row));
    const Cues cues = reader ? reader->cues(posts) : Cues{};
    std::cout << absl::StrJoin(cues.hashes(), " ") << '\n';
  }
}
