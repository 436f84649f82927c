#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "core/embedded.hpp"

namespace portent {

/// The short lower-case entries of an embedded list, matched in any case.
class WordList {
 public:
  explicit WordList(std::string_view name) {
    for (const auto& row : embedded_rows(name)) entries_.insert(row.front());
  }

  bool contains(std::string_view word) const {
    std::array<char, 32> lower;
    if (word.size() > lower.size()) return false;
    std::ranges::transform(word, lower.begin(), absl::ascii_tolower);
    return entries_.contains(std::string_view(lower.data(), word.size()));
  }

 private:
  absl::flat_hash_set<std::string_view> entries_;
};

}  // namespace portent
