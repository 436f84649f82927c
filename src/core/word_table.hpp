#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <string_view>
#include <vector>

#include "core/embedded.hpp"

namespace portent {

/// An embedded table whose rows are each a key and then its words.
class WordTable {
 public:
  explicit WordTable(std::string_view name) {
    for (const auto& row : embedded_rows(name)) words_[row.front()].assign(row.begin() + 1, row.end());
  }

  /// The table must have the key.
  std::span<const std::string_view> operator[](std::string_view key) const { return words_.at(key); }

 private:
  absl::flat_hash_map<std::string_view, std::vector<std::string_view>> words_;
};

}  // namespace portent
