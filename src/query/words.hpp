#pragma once

#include <string>
#include <string_view>

#include "chance/odds.hpp"

// Odds in plain words. None of them claims a cause.
namespace portent {

/// "After Argo wins, a politician resigns within 4 days: 5 times out of 6".
std::string episode_sentence(std::string_view antecedent, std::string_view consequent, std::string_view window,
                             std::int64_t hits, std::int64_t trials, std::string_view opening = "After");

std::string too_short_notice(const Clock& clock, const Calendar& calendar);

}  // namespace portent
