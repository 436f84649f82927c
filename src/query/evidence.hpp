#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "store/study.hpp"

namespace portent {

/// Fetches the posts behind many occurrences at once, reading each part of the study's posts a single time.
class Evidence {
 public:
  /// An occurrence shows at most `limit` posts, each with a different text.
  Evidence(const Study& study, std::size_t limit) : study_(study), limit_(limit) {}

  void want(std::span<const PostId> posts);
  void fetch();
  /// Of posts that were wanted: a list of objects with time, text, weight, source and link.
  Json shown(std::span<const PostId> posts) const;

 private:
  std::span<const PostId> candidates(std::span<const PostId> posts) const;

  const Study& study_;
  std::size_t limit_;
  std::map<PostId, Post> posts_;
};

}  // namespace portent
