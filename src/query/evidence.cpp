#include "query/evidence.hpp"

#include <algorithm>
#include <set>

namespace portent {
namespace {

/// Wires repeat their headlines, so more are fetched than are shown.
std::span<const PostId> candidates(const PostRequest& request) {
  return request.rows.first(std::min(request.rows.size(), 3 * std::min(request.limit, request.rows.size())));
}

}  // namespace

std::vector<std::vector<Post>> fetch_posts(const Study& study, std::span<const PostRequest> requests) {
  std::vector<PostId> rows;
  for (const PostRequest& request : requests) std::ranges::copy(candidates(request), std::back_inserter(rows));
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  const std::vector<Post> posts = study.posts().fetch(rows);

  std::vector<std::vector<Post>> answers;
  answers.reserve(requests.size());
  for (const PostRequest& request : requests) {
    std::vector<Post>& shown = answers.emplace_back();
    std::set<std::string_view> texts;
    for (const PostId row : candidates(request)) {
      const Post& post = posts[std::ranges::lower_bound(rows, row) - rows.begin()];
      if (shown.size() < request.limit && texts.insert(post.text).second) shown.push_back(post);
    }
  }
  return answers;
}

std::vector<Evidence> fetch_evidence(const Study& study, std::span<const OccurrenceOf> occurrences, std::size_t limit) {
  std::vector<PostRequest> requests;
  requests.reserve(occurrences.size());
  for (const auto& [history, index] : occurrences) requests.push_back({history.posts[index], limit});
  std::vector<std::vector<Post>> posts = fetch_posts(study, requests);
  std::vector<Evidence> evidence;
  evidence.reserve(occurrences.size());
  for (const auto& [history, index] : occurrences)
    evidence.push_back({history.ticks[index], std::move(posts[evidence.size()])});
  return evidence;
}

}  // namespace portent
