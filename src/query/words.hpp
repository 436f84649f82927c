#pragma once

#include <string>
#include <string_view>

#include "chance/odds.hpp"

// Odds in plain words. None of them claims a cause.
namespace portent {

/// "beats luck", "luck" or "too short".
std::string_view short_verdict(double q_value);

/// "After Argo wins, a politician resigns within 4 days: 5 times out of 6".
std::string episode_sentence(std::string_view antecedent, std::string_view consequent, const Clock& clock,
                             std::int64_t lag, std::int64_t hits, std::int64_t trials);

struct Verdict {
  std::string counts;            ///< "Followed 5 times out of 6. On any such days 3.9 would be expected within 6 days."
  std::string named_beforehand;  ///< Empty where it would add nothing to `found_by_searching`.
  std::string found_by_searching;
  bool holds = true;  ///< Otherwise there is nothing for luck to explain.

  /// As short_verdict(), or "does not hold".
  std::string_view label(double q_value) const { return holds ? short_verdict(q_value) : "does not hold"; }
  std::string text() const;
};

Verdict verdict(const Odds& odds, const Clock& clock, const Calendar& calendar);

std::string too_short_notice(const Clock& clock, const Calendar& calendar);

}  // namespace portent
