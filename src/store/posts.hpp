#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "extract/readings.hpp"
#include "store/migration.hpp"
#include "store/post.hpp"
#include "tables/parquet_file.hpp"

namespace portent {

/// A post whose texts lie elsewhere.
struct PostView {
  Seconds time;
  std::string_view text;
  float weight;
  std::string_view source;
  std::string_view link;
};

/// Streams posts to a study, and gives each its key.
class PostWriter {
 public:
  PostWriter(const std::filesystem::path& folder, bool dated);

  /// Returns the post's row.
  PostId add(const PostView& post);
  /// The same, unless the post repeats the last one, as it does in a table with a row for each event that it states.
  PostId add_unless_last(const PostView& post);
  void finish();

 private:
  struct Rows {
    Integers keys;
    std::vector<Seconds> times;
    Strings texts;
    Reals weights;
    Strings sources;
    Strings links;
  };
  void flush();

  std::unique_ptr<FrameSink> file_;
  bool dated_;
  Rows waiting_;  ///< Holds the last post, until finish().
  PostId count_ = 0;
  absl::flat_hash_map<PostKey, std::uint32_t> copies_;
};

/// Row for row with the first of the study's posts.
void write_readings(const std::filesystem::path& folder, const Readings& readings);

/// A study's posts, for reading from any thread. Each call reads a part of the files at most once.
class Posts {
 public:
  Posts(const std::filesystem::path& folder, const Manifest& manifest);

  /// The archive's posts come first, and then the moves of its series.
  std::size_t size() const { return posts_.rows(); }
  /// `rows` must be ascending.
  std::vector<Post> fetch(std::span<const PostId> rows) const;

  /// Otherwise only those that state a tellable event are kept, and no readings.
  bool has_all() const { return readings_.has_value(); }
  /// Throws Error, with the remedy, unless has_all(). `feature` names what needs them, as in "a search".
  void require_all(std::string_view feature) const;
  /// Of ascending rows of the archive's own posts. Needs all posts.
  std::vector<Reading> readings(std::span<const PostId> rows) const;

 private:
  std::filesystem::path folder_;
  bool is_of_events_;
  Migration migration_;
  ParquetFile posts_;
  std::optional<ParquetFile> readings_;
};

}  // namespace portent
