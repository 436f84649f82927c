#include "chance/odds.hpp"

#include <algorithm>

#include "chance/direction.hpp"
#include "chance/scheduled.hpp"

namespace portent {

Judge::Judge(const Calendar& calendar, const Calibration& calibration)
    : calendar_(calendar),
      gate_(calibration.gate),
      direction_allowance_(calibration.direction_allowance),
      q_values_(calibration.q_values()),
      shifts_(calendar.shifts(2 * kNeighbours)) {}

Odds Judge::odds(std::span<const Tick> antecedent, std::span<const Trial> trials, const Profile& consequent) const {
  const auto [hits, expected] = consequent.outcome(trials, 0);
  Odds odds{hits, static_cast<std::uint32_t>(trials.size())};
  if (!calendar_.long_enough()) return odds;
  odds.expected = expected;
  odds.p_value = binomial_tail(hits, odds.trials, expected);
  // Two stories that merely ran at the same time do as well a week or two apart. Their trials are not independent.
  const auto as_good =
      std::ranges::count_if(shifts_, [&](std::int32_t shift) { return consequent.hits(trials, shift) >= hits; });
  if (as_good > 0) odds.p_value = std::max(odds.p_value, static_cast<double>(as_good + 1) / calendar_.cycles());
  if (odds.p_value <= kSignificant) {
    odds.scheduled = consequent.scheduled(trials, 0).expected;
    if (odds.scheduled > expected)
      odds.p_value = std::max(odds.p_value, binomial_tail(hits, odds.trials, odds.scheduled));
  }
  odds.statistic = consequent.statistic(trials, 0, gate_.min_ratio);
  const bool counted = gate_.passes(hits, trials.size(), consequent.rate()) && odds.statistic >= gate_.min_ratio;
  odds.q_value = 1;
  if (!counted) return odds;
  odds.p_direction = direction_p(antecedent, consequent.ticks(), 1, calendar_.reach());
  odds.q_value = std::max({odds.p_value, least_q(odds.statistic), direction_q(odds.p_direction)});
  return odds;
}

}  // namespace portent
