#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "core/lists.hpp"

namespace portent {

/// Numbers strings in the order of their first appearance.
class Interner {
 public:
  std::uint32_t id(std::string_view name) {
    const auto [entry, is_new] = ids_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
    if (is_new) names_.push_back(name);
    return entry->second;
  }
  const Strings& names() const { return names_; }

 private:
  absl::flat_hash_map<std::string, std::uint32_t> ids_;
  Strings names_;
};

}  // namespace portent
