#include "happenings/reports.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "happenings/report_cues.hpp"

namespace portent {
namespace {

constexpr float kLeastNews = 0.12F;
constexpr float kLeastOfEither = 0.3F;
constexpr std::size_t kPostsPerTask = 4096;

}  // namespace

std::vector<Report> find_reports(const Sought& sought, const Zone& zone) {
  static const CueNet judge("happenings/reports.bin");
  const PostIndex& index = sought.archive.index();
  const std::vector<PostId> posts = sought.candidates();
  std::vector<std::vector<Report>> parts(posts.size() / kPostsPerTask + 1);
  const auto judge_posts = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      // Candidates lie far apart, and waiting for memory would take longer than judging them.
      if (i + 2 < end) __builtin_prefetch(&index.post(posts[i + 2]));
      if (i + 1 < end) index.prefetch(posts[i + 1]);
      const PostId post = posts[i];
      Report report{align(sought, post), index.post(post).time};
      const auto [news, follow_up] = judge.chances(report_cues(sought, report.alignment, report.rest));
      if (news < kLeastNews && news + follow_up < kLeastOfEither) continue;
      report.news = news, report.follow_up = follow_up, report.day = floor_div(zone.to_wall(report.time), kDay);
      parts[first / kPostsPerTask].push_back(report);
    }
  };
  parts.size() == 1 ? judge_posts(0, posts.size()) : parallel_ranges(posts.size(), kPostsPerTask, judge_posts);

  std::vector<Report> reports = std::move(parts[0]);
  for (const auto& part : std::span(parts).subspan(1)) reports.insert(reports.end(), part.begin(), part.end());
  std::ranges::sort(reports, {}, [](const Report& report) { return std::tuple(report.day, -report.news, report.post()); });
  return reports;
}

}  // namespace portent
