#pragma once

#include "core/progress.hpp"
#include "extract/readings.hpp"
#include "happenings/post_index.hpp"
#include "meaning/statements.hpp"

namespace portent {

/// What has been read in an archive's posts.
struct ReadPosts {
  std::span<const Seconds> times;
  std::span<const float> weights;
  const Readings& readings;
  const Statements& statements;  ///< A row for each clause of each reading.
  std::span<const Sighting> sightings;
};

/// Advances `progress` by one a post. The result does not depend on the number of threads.
IndexArrays<OwnedArray> index_posts(const Knowledge& knowledge, const ReadPosts& posts, Progress& progress);

/// Reads and indexes a few texts, with nothing kept on disk.
PostIndex index_texts(const Knowledge& knowledge, std::span<const std::string_view> texts,
                      std::span<const Seconds> times);

}  // namespace portent
