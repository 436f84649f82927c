#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/clock.hpp"

namespace portent {

/// The longest lag that a claim allows.
struct ClaimWindow {
  TickLength length;
  std::string words;  ///< For messages.
};

/// "Whenever this happens, that follows". The events are in the user's words, as find_event() takes them.
struct Claim {
  std::string antecedent;
  std::string consequent;
  std::optional<ClaimWindow> within;  ///< Without one, the study's.
};

/// From what a user gave. With no `consequent`, the `antecedent` is a whole claim, such as "whenever a plane crashes,
/// stocks fall within two days" or "stocks fall after a plane crashes". `within`, such as "2d", overrules its window.
Claim parse_claim(std::string_view antecedent, std::string_view consequent = "", std::string_view within = "");

/// "Someone famous dies" as "a celebrity dies", which the tagger can read.
std::string as_headline(std::string_view words);

}  // namespace portent
