#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/ids.hpp"
#include "core/lists.hpp"
#include "core/progress.hpp"
#include "extract/reading.hpp"

namespace portent {

/// The packed reading that a text was given earlier; empty if there is none. Called from many threads.
using RecallReading = std::function<std::string_view(std::string_view text)>;

/// The reading of every post, packed. Safe to use from many threads.
class Readings {
 public:
  /// Tags each distinct text that `recall` does not know, in parallel, and advances `progress` by one a post.
  /// `texts` must outlive this.
  Readings(std::span<const std::string_view> texts, Progress& progress, const RecallReading& recall = {});

  std::size_t size() const { return texts_.size(); }
  /// Into `reading`, whose memory it reuses.
  void load(PostId post, Reading& reading) const;
  /// As pack_reading() gives it.
  std::string_view packed(PostId post) const;

  /// The first post with each distinct text, ascending. Work that depends on the text alone need visit no others.
  std::span<const PostId> distinct() const { return distinct_; }
  /// The position in distinct() of the post with this one's text.
  std::uint32_t text_id(PostId post) const { return text_ids_[post]; }

 private:
  std::span<const std::string_view> texts_;
  std::vector<std::uint32_t> text_ids_;
  std::vector<PostId> distinct_;
  std::vector<Strings> blocks_;  ///< By text id, in blocks that one thread fills.
};

}  // namespace portent
