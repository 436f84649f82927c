#pragma once

#include <span>
#include <vector>

#include "chance/calendar.hpp"

namespace portent {

/// The lag from `start` to the first of `ticks` in its window, or 0 for a miss.
std::int64_t first_lag(Tick start, std::span<const Tick> ticks, std::int64_t reach);

/// What came of a trial.
struct TrialResult {
  Tick start;
  std::int64_t lag;  ///< To the first consequent in the window; 0 for a miss.

  bool is_hit() const { return lag > 0; }
};

/// The hits and misses that every figure, list and picture of an episode shows.
std::vector<TrialResult> trial_results(const Calendar& calendar, std::span<const Trial> trials,
                                       std::span<const Tick> consequent);

}  // namespace portent
