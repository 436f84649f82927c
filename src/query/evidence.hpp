#pragma once

#include <span>
#include <vector>

#include "store/study.hpp"

namespace portent {

/// An event at one tick, with the leading posts that report it.
struct Evidence {
  Tick tick;
  std::vector<Post> posts;  ///< The heaviest first, each with a different text.
};

/// One of the occurrences in a history.
struct OccurrenceOf {
  const History& history;
  std::size_t index;
};

/// At most `limit` of these posts, in their order and each with a different text.
struct PostRequest {
  std::span<const PostId> rows;
  std::size_t limit;
};

std::vector<std::vector<Post>> fetch_posts(const Study& study, std::span<const PostRequest> requests);

/// For each occurrence, at most `limit` posts. Ask for all at once: each part of the study's posts is then read once.
std::vector<Evidence> fetch_evidence(const Study& study, std::span<const OccurrenceOf> occurrences, std::size_t limit);

}  // namespace portent
