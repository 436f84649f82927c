#pragma once

#include <string_view>

#include "store/study.hpp"

namespace portent {

constexpr std::int64_t kPostsShown = 3;

/// How much evidence to read. That of two common events is spread through all the study's posts.
struct Excerpt {
  std::int64_t posts = kPostsShown;    ///< For one event at one tick.
  std::size_t occurrences = SIZE_MAX;  ///< Later ones are left out.
  std::size_t misses = SIZE_MAX;       ///< Later ones come without posts.
};

/// `portent explain --json`: the evidence, features and odds for any two events, frequent or not. With no
/// `consequent`, the `antecedent` is a whole claim. `within`, such as "2d", takes the place of the study's window.
Json explain(const Study& study, std::string_view antecedent, std::string_view consequent, Excerpt excerpt = {},
             std::string_view within = "");

/// A tick as the JSON has it: a date, a time, or a plain integer.
Json tick_json(const Clock& clock, Tick tick);

}  // namespace portent
