#pragma once

#include <filesystem>
#include <optional>

#include "rank/corpus.hpp"
#include "store/archive.hpp"
#include "tables/parquet_file.hpp"

// A study's mentions are sorted by verb, so any event, however general or rare, is found by reading one stretch of
// them.
namespace portent {

void write_mentions(const std::filesystem::path& folder, const Knowledge& knowledge, const Archive& archive);

/// Every occurrence of one event, with the posts behind each.
struct History {
  Event event;
  std::vector<Tick> ticks;
  std::vector<float> weights;
  std::vector<StoryMark> marks;
  Lists<PostId> posts;  ///< For each occurrence; the one that tells it best first.
  float certainty = 1;

  Track track() const { return {&event, ticks, weights, marks, certainty}; }
};

class Mentions {
 public:
  explicit Mentions(const std::filesystem::path& folder);

  /// The history of the first of these events that ever occurs.
  std::optional<History> first_known(const Knowledge& knowledge, const std::vector<Event>& candidates) const;

 private:
  ParquetFile verbs_;
  ParquetFile mentions_;
};

}  // namespace portent
