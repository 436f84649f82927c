#include "chance/common_cause.hpp"

#include <algorithm>

#include "chance/binomial.hpp"
#include "chance/lags.hpp"

namespace portent {

std::optional<double> explains_link(const Calendar& calendar, std::span<const TimedTrial> trials,
                                    std::span<const Tick> first, std::span<const Tick> second,
                                    std::span<const Tick> third, std::size_t rivals) {
  const std::int64_t reach = calendar.reach();
  std::uint32_t hits_after_it = 0;
  Odds without{.expected = 0};
  for (const TimedTrial& trial : trials) {
    if (first_lag(trial.start - reach - 1, third, reach) > 0) {
      hits_after_it += trial.is_hit;
    } else {
      without.hits += trial.is_hit, ++without.trials, without.expected += trial.chance;
    }
  }
  const std::uint32_t hits = hits_after_it + without.hits;
  if (2 * hits_after_it <= hits || binomial_tail(without.hits, without.trials, without.expected) <= kSignificant)
    return std::nullopt;
  Profile profile(calendar);
  profile.assign(third);
  const double chance = binomial_tail(hits_after_it, hits, hits * profile.rate());
  if (chance * static_cast<double>(rivals) > kSignificant) return std::nullopt;

  std::vector<Tick> alone;
  std::ranges::copy_if(third, std::back_inserter(alone),
                       [&](Tick tick) { return first_lag(tick - 1, first, reach + 1) == 0; });
  const std::vector<Trial> own = calendar.trials(alone);
  profile.assign(second);
  const auto [followed, expected] = profile.outcome(own, 0);
  if (binomial_tail(followed, static_cast<std::uint32_t>(own.size()), expected) > kSignificant) return std::nullopt;
  return chance;
}

}  // namespace portent
