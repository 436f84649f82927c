#pragma once

#include <optional>
#include <vector>

#include "happenings/description.hpp"
#include "happenings/post_index.hpp"

namespace portent {

constexpr std::string_view kToll = "dead";
constexpr std::string_view kMagnitude = "magnitude";
constexpr std::string_view kPercent = "percent";

/// A number in a post, and what it measures: one of the above, or the lemma of the noun that it counts.
struct Amount {
  std::string_view unit;
  double value;
  std::size_t first;  ///< Its words: [first, end).
  std::size_t end;
  bool revises = false;  ///< It is given as the toll so far, and so replaces earlier ones.
};

std::vector<Amount> amounts_in(const PostIndex& index, PostId post);

/// The amount that a happening's posts come to: the greatest, unless a later toll revises it.
std::optional<double> latest_amount(const PostIndex& index, std::span<const PostId> posts, std::string_view unit);

/// Whether these posts of one happening show it to be of that size.
bool is_within(const Bound& bound, const PostIndex& index, std::span<const PostId> posts);

}  // namespace portent
