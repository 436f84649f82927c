#pragma once

#include "chance/timing.hpp"

namespace portent {

/// How many times as often as usual the trials hit, with an interval of 95%.
struct Effect {
  double ratio;
  double low;
  double high;
};

/// Nothing where luck would give no hit, or cannot be told. `usual` is as in Timing.
std::optional<Effect> effect_of(const Odds& odds, double usual);

/// Among how many windows a user who had looked at the hits might have picked this one.
double windows_to_pick_from(const LagWindow& window);

}  // namespace portent
