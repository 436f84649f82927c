#include "chance/binomial.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "chance/beta.hpp"

namespace portent {

double likelihood_ratio(double hits, double trials, double expected) {
  if (hits <= expected) return 0;
  const double misses = trials - hits;
  return hits * std::log(hits / expected) + (misses > 0 ? misses * std::log(misses / (trials - expected)) : 0);
}

double binomial_tail(std::uint32_t hits, std::uint32_t trials, double expected) {
  if (hits == 0 || expected >= trials) return 1;
  return std::max(incomplete_beta(hits, trials - hits + 1, expected / trials), std::numeric_limits<double>::min());
}

}  // namespace portent
