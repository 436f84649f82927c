#include "chance/lags.hpp"

#include <algorithm>

namespace portent {

std::int64_t first_lag(Tick start, std::span<const Tick> ticks, std::int64_t reach) {
  const auto next = std::ranges::upper_bound(ticks, start);
  return next != ticks.end() && *next - start <= reach ? *next - start : 0;
}

std::vector<TrialResult> trial_results(const Calendar& calendar, std::span<const Trial> trials,
                                       std::span<const Tick> consequent) {
  std::vector<TrialResult> results;
  results.reserve(trials.size());
  for (const Trial& trial : trials) {
    const Tick start = calendar.tick(trial.slot);
    results.push_back({start, first_lag(start, consequent, calendar.reach())});
  }
  return results;
}

}  // namespace portent
