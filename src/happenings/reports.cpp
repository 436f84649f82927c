#include "happenings/reports.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "happenings/report_cues.hpp"

namespace portent {
namespace {

constexpr std::size_t kPostsPerTask = 4096;

}  // namespace

Report judge_post(const Sought& sought, PostId post, const Zone& zone) {
  static const CueNet judge("happenings/reports.bin");
  Report report{align(sought, post), sought.archive.index().post(post).time};
  report.day = static_cast<std::int32_t>(floor_div(zone.to_wall(report.time), kDay));
  // A post was retrieved for a word that turns out to be someone else's surname.
  for (std::size_t slot : {sought.subject, sought.object}) {
    if (slot != Sought::kNone && sought.slot(slot).kind == SlotKind::Name && !report.alignment.matches[slot])
      return report;
  }
  const auto [news, follow_up] = judge.chances(report_cues(sought, report.alignment, report.rest));
  report.news = report.news_by_cues = news;
  report.follow_up = follow_up;
  return report;
}

void sort_reports(std::vector<Report>& reports) {
  std::ranges::sort(reports, {},
                    [](const Report& report) { return std::tuple(report.day, -report.news, report.post()); });
}

std::vector<Report> find_reports(const Sought& sought, const Zone& zone) {
  const PostIndex& index = sought.archive.index();
  const std::vector<PostId> posts = sought.candidates();
  std::vector<std::vector<Report>> parts(posts.size() / kPostsPerTask + 1);
  const auto judge_posts = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      // Candidates lie far apart, and waiting for memory would take longer than judging them.
      if (i + 2 < end) __builtin_prefetch(&index.post(posts[i + 2]));
      if (i + 1 < end) index.prefetch(posts[i + 1]);
      const Report report = judge_post(sought, posts[i], zone);
      if (report.is_possible()) parts[first / kPostsPerTask].push_back(report);
    }
  };
  parts.size() == 1 ? judge_posts(0, posts.size()) : parallel_ranges(posts.size(), kPostsPerTask, judge_posts);

  std::vector<Report> reports = std::move(parts[0]);
  for (const auto& part : std::span(parts).subspan(1)) reports.insert(reports.end(), part.begin(), part.end());
  sort_reports(reports);
  return reports;
}

}  // namespace portent
