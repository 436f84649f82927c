#include "meaning/cue.hpp"

#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/word_table.hpp"

namespace portent {

Cue::Cue(std::string_view key) {
  static const WordTable table("knowledge/cues.tsv");
  for (const std::string_view entry : table[key]) {
    const std::pair<std::string_view, std::string_view> halves = absl::StrSplit(entry, '=');
    entries_.push_back(
        {halves.first, halves.second, 1 + static_cast<std::size_t>(std::ranges::count(halves.first, ' '))});
  }
}

bool Cue::starts_at(const ScannedPost& post, std::size_t first) const {
  return std::ranges::any_of(
      entries_, [&](const Entry& entry) { return post.words(first, first + entry.words - 1) == entry.phrase; });
}

bool Cue::ends_at(const ScannedPost& post, std::size_t last) const {
  return std::ranges::any_of(
      entries_, [&](const Entry& entry) { return post.words(last + 1 - entry.words, last) == entry.phrase; });
}

std::string_view Cue::value_of(std::string_view phrase) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.phrase == phrase || entry.phrase == "*"; });
  return found == entries_.end() ? "" : found->value;
}

}  // namespace portent
