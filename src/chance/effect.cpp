#include "chance/effect.hpp"

#include <algorithm>

#include "chance/beta.hpp"

namespace portent {

std::optional<Effect> effect_of(const Odds& odds, double usual) {
  constexpr double kTail = 0.025;
  if (!(odds.expected > 0)) return std::nullopt;
  const double hits = odds.hits;
  const double trials = odds.trials;
  // Clopper and Pearson's bounds. Each is set against the baseline that makes the interval wider.
  const double fewest = hits == 0 ? 0 : trials * inverse_beta(hits, trials - hits + 1, kTail);
  const double most = hits == trials ? trials : trials * inverse_beta(hits + 1, trials - hits, 1 - kTail);
  return Effect{hits / odds.expected, fewest / odds.expected,
                most / (usual > 0 ? std::min(usual, odds.expected) : odds.expected)};
}

double windows_to_pick_from(const LagWindow& window) {
  // The same day, a day, two, three, a week, a fortnight, a month, and a few of those backwards.
  constexpr double kUsualWindows = 10;
  const std::int64_t gap = std::max({std::int64_t{1}, window.first, -window.last}) - 1;
  return kUsualWindows + static_cast<double>(gap) / static_cast<double>(window.width());
}

}  // namespace portent
