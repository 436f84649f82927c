// Gives what a network is told of labelled cases, for the programs that fit them.
//
//   describe_cases STUDY reports|reader|pairs|happenings < CASES
//
// A case is a line: an event, a tab and a row of the study's posts; or, for a pair, two rows with a tab between them.
// Each gets a line of numbers, which is empty where the event cannot be read: cues, or each token's piece and marks.

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <iostream>

#include "core/error.hpp"
#include "happenings/close_reading.hpp"
#include "happenings/happening_cues.hpp"
#include "happenings/question.hpp"
#include "happenings/report_cues.hpp"
#include "query/counting.hpp"
#include "query/lookup.hpp"

namespace portent {
namespace {

/// One event, ready for its cases.
class CaseReader {
 public:
  CaseReader(const Study& study, Description description)
      : zone_(study.clock().zone()),
        care_(care_for(study, description)),
        description_(std::move(description)),
        sought_(study.matchers(), description_) {}

  std::string numbers(std::string_view network, const std::vector<PostId>& posts) {
    if (network == "reader") return passage(posts[0]);
    if (network == "happenings") return absl::StrJoin(happening(posts[0]).hashes(), " ");
    WordVector rest;
    const Cues cues =
        network == "pairs" ? pair(posts[0], posts[1]) : report_cues(sought_, align(sought_, posts[0]), rest);
    return absl::StrJoin(cues.hashes(), " ");
  }

 private:
  std::string passage(PostId post) {
    if (!question_) question_.emplace(sought_);
    return absl::StrJoin(question_->passage(align(sought_, post)), " ", [](std::string* text, EncoderToken token) {
      absl::StrAppend(text, token.piece, " ", absl::StrJoin(token.marks, " "));
    });
  }

  Cues pair(PostId first, PostId second) {
    if (!news_days_) news_days_.emplace(find_reports(sought_, zone_));
    const Report earlier = judge_post(sought_, first, zone_);
    const Report later = judge_post(sought_, second, zone_);
    return pair_cues(sought_, {sought_, earlier}, {sought_, later}, news_days_->near(later.day));
  }

  /// Nothing unless the post is still of the first day of a happening.
  Cues happening(PostId post) {
    if (!timeline_) {
      reports_ = care_ == Care::Quick ? find_reports(sought_, zone_) : read_closely(sought_, zone_);
      coverages_ = group_reports(sought_, reports_);
      timeline_.emplace(sought_, reports_, coverages_, care_);
    }
    for (const Coverage& coverage : coverages_) {
      const auto is_it = [&](const Report* report) {
        return report->post() == post && report->day == coverage.lead->day;
      };
      if (std::ranges::any_of(coverage.reports, is_it)) return timeline_->cues(coverage);
    }
    return {};
  }

  Zone zone_;
  Care care_;
  Description description_;
  Sought sought_;
  std::optional<Question> question_;
  std::optional<NewsDays> news_days_;
  std::vector<Report> reports_;
  std::vector<Coverage> coverages_;
  std::optional<Timeline> timeline_;
};

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using namespace portent;
  if (argc != 3) return 2;
  const Study study(argv[1]);
  std::string event;
  std::optional<CaseReader> reader;
  for (std::string line; std::getline(std::cin, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (std::exchange(event, fields[0]) != fields[0]) {
      reader.reset();
      try {
        if (auto description = describe_event(study, event)) reader.emplace(study, *std::move(description));
      } catch (const UsageError& refusal) {
        std::cerr << refusal.what() << '\n';
      }
    }
    std::vector<PostId> posts;
    for (const std::string& row : std::span(fields).subspan(1)) posts.push_back(std::stoul(row));
    std::cout << (reader ? reader->numbers(argv[2], posts) : "") << '\n';
  }
}
