#pragma once

#include <string>
#include <string_view>

#include "chance/effect.hpp"

// A claim's odds in plain words. None of them claims a cause.
namespace portent {

struct Verdict {
  std::string_view label;  ///< "beats luck", "luck", "does not hold", "cannot tell" or "too short".
  std::string counts;      ///< "Followed 5 times out of 6. On any such days 3.9 would be expected within 6 days."
  std::string effect;
  std::string named_beforehand;  ///< Empty where it would add nothing to `found_by_searching`.
  std::string found_by_searching;

  std::string text() const;
};

/// What a verdict rests on.
struct VerdictFacts {
  Odds odds;
  double p_any_window;  ///< Had the window been picked after looking.
  std::optional<Effect> effect;
  std::string window;
  bool expects_absence = false;
  std::size_t second_occurrences = 0;
  std::size_t doubtful_misses = 0;  ///< Whose windows hold a happening that almost counted.
  double posts_per_window = NAN;    ///< Where the second event is read in them.
  bool lacks_direction = false;     ///< And that alone keeps it from beating luck.
};

/// Whether the label could turn on more than these odds, for a second event that occurs `support` times or more.
bool turns_on_second_event(const Odds& odds, std::uint32_t support, double posts_per_window);

Verdict verdict(const VerdictFacts& facts, const Clock& clock, const Calendar& calendar);

}  // namespace portent
