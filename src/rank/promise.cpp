#include "rank/promise.hpp"

#include <algorithm>
#include <cmath>

namespace portent {
namespace {

/// An episode is worth nothing if a search would refute its count, so doubt costs far more than its share.
float trust_in(float certainty) {
  constexpr float kDoubtful = 0.78F, kSound = 0.93F, kLeast = 0.05F;
  return std::clamp((certainty - kDoubtful) / (kSound - kDoubtful), kLeast, 1.0F);
}

}  // namespace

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
  const float appeal = std::sqrt(character.appeal()) * trust_in(track.certainty);
  return {appeal * trials / (trials + kPriorMisses) / static_cast<float>(track.ticks.size()),
          appeal * std::sqrt(1 - rate), character.spheres};
}

}  // namespace portent
