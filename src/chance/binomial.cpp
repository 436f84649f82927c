#include "chance/binomial.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace portent {

double likelihood_ratio(double hits, double trials, double expected) {
  if (hits <= expected) return 0;
  const double misses = trials - hits;
  return hits * std::log(hits / expected) + (misses > 0 ? misses * std::log(misses / (trials - expected)) : 0);
}

double binomial_tail(std::uint32_t hits, std::uint32_t trials, double expected) {
  if (hits == 0 || expected >= trials) return 1;
  const double chance = expected / trials;
  int sign = 0;
  const auto log_factorial = [&](double n) { return lgamma_r(n + 1, &sign); };
  double log_term = log_factorial(trials) - log_factorial(hits) - log_factorial(trials - hits) +
                    hits * std::log(chance) + (trials - hits) * std::log1p(-chance);
  double tail = 0;
  for (std::uint32_t k = hits; k <= trials; ++k) {
    const double term = std::exp(log_term);
    tail += term;
    if (k > expected && term <= tail * 1e-12) break;
    log_term += std::log((trials - k) / (k + 1.0) * chance / (1 - chance));
  }
  return std::clamp(tail, std::numeric_limits<double>::min(), 1.0);
}

}  // namespace portent
