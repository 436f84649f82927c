#include "query/evidence.hpp"

#include <algorithm>
#include <set>

namespace portent {
namespace {

/// Wires repeat their headlines, so more are fetched than are shown.
std::span<const PostId> candidates(const OccurrenceOf& occurrence, std::size_t limit) {
  const std::span<const PostId> posts = occurrence.history.posts[occurrence.index];
  return posts.first(std::min(posts.size(), 3 * std::min(limit, posts.size())));
}

}  // namespace

std::vector<Evidence> fetch_evidence(const Study& study, std::span<const OccurrenceOf> occurrences, std::size_t limit) {
  std::vector<PostId> rows;
  for (const OccurrenceOf& occurrence : occurrences)
    std::ranges::copy(candidates(occurrence, limit), std::back_inserter(rows));
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  const std::vector<Post> posts = study.posts().fetch(rows);

  std::vector<Evidence> evidence;
  evidence.reserve(occurrences.size());
  for (const OccurrenceOf& occurrence : occurrences) {
    std::vector<Post>& shown = evidence.emplace_back(occurrence.history.ticks[occurrence.index]).posts;
    std::set<std::string_view> texts;
    for (const PostId row : candidates(occurrence, limit)) {
      const Post& post = posts[std::ranges::lower_bound(rows, row) - rows.begin()];
      if (shown.size() < limit && texts.insert(post.text).second) shown.push_back(post);
    }
  }
  return evidence;
}

}  // namespace portent
