#pragma once

#include <absl/container/flat_hash_map.h>

#include "happenings/post_index.hpp"

namespace portent {

/// The lemmas that keep one lemma company in an archive, as a judge's name does "supreme" and a driver's "formula".
/// Each has a level from 1 to kClosestCompany, by the share of its posts that have both.
using Company = absl::flat_hash_map<TextId, std::uint8_t>;

constexpr int kClosestCompany = 4;

Company company_of(const PostIndex& index, TextId lemma);

}  // namespace portent
