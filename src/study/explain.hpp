#pragma once

#include <string_view>

#include "study/study.hpp"

namespace portent {

constexpr std::int64_t kPostsShown = 3;

/// `portent explain --json`: the evidence, features and odds for any two events, frequent or not.
/// `posts` is the most headlines shown for one event at one tick.
Json explain(const Study& study, std::string_view antecedent, std::string_view consequent,
             std::int64_t posts = kPostsShown);

/// A tick as the JSON has it: a date, a time, or a plain integer.
Json tick_json(const Clock& clock, Tick tick);

}  // namespace portent
