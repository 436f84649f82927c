#pragma once

#include <cstdint>

namespace portent {

/// The binomial log-likelihood ratio of `hits` against `expected`; 0 unless there are more hits than expected.
double likelihood_ratio(double hits, double trials, double expected);

/// The chance of `hits` or more, where each trial has the mean chance. Unequal chances would give less.
double binomial_tail(std::uint32_t hits, std::uint32_t trials, double expected);

}  // namespace portent
