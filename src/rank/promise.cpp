#include "rank/promise.hpp"

#include <algorithm>
#include <cmath>

namespace portent {

Prospect prospect_of(const EventCharacter& character, const Track& track, const Calendar& calendar) {
  std::int64_t covered = 0;
  Tick previous = calendar.first();
  for (const Tick tick : track.ticks) {
    covered += std::min(tick - previous, calendar.reach());
    previous = tick;
  }
  const float rate = static_cast<float>(covered) / static_cast<float>(calendar.last() - calendar.first() + 1);
  // A burst of occurrences is a single trial, and proves as little.
  const auto trials = static_cast<float>(calendar.trials(track.ticks).size());
  const float appeal = std::sqrt(character.appeal());
  return {appeal * trials / (trials + kPriorMisses) / static_cast<float>(track.ticks.size()),
          appeal * std::sqrt(1 - rate), character.spheres};
}

}  // namespace portent
