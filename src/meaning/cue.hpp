#pragma once

#include <string_view>
#include <vector>

#include "meaning/scanned_post.hpp"

namespace portent {

/// One row of data/knowledge/cues.tsv. Its phrases are in lower case.
class Cue {
 public:
  struct Entry {
    std::string_view phrase;
    std::string_view value;
    std::size_t words;
  };

  explicit Cue(std::string_view key);

  const std::vector<Entry>& entries() const { return entries_; }
  /// Whether one of its phrases begins, or ends, at this token, which may lie outside the post.
  bool starts_at(const ScannedPost& post, std::size_t first) const;
  bool ends_at(const ScannedPost& post, std::size_t last) const;
  /// What the row gives for a phrase, or else for "*"; empty if nothing.
  std::string_view value_of(std::string_view phrase) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace portent
