#pragma once

#include <span>

#include "core/ids.hpp"

namespace portent {

/// With more lags than this, Granger's test pools ticks until this many span the interval.
constexpr std::int64_t kMostLags = 32;

/// 1 − the p-value of Granger's F-test that `cause` helps to forecast `effect`, as 0/1 series over the ticks
/// [first, last]. A lag that is constant, or that repeats others, is left out; where nothing is left to test it is 0.
/// The cost grows with the occurrences and not with the ticks.
double granger(std::span<const Tick> cause, std::span<const Tick> effect, Tick first, Tick last, std::int64_t lags);

}  // namespace portent
