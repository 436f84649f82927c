#include "chance/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "chance/binomial.hpp"
#include "chance/profile.hpp"

namespace portent {
namespace {

/// Twenty shifts cannot show a chance of one in a hundred, so the tail is extended from the strongest so many.
constexpr std::uint64_t kTailSize = 20;
/// An exact rate of 5% would raise a false alarm in one archive of twenty. Doubling leaves room for what shifts miss.
constexpr double kCaution = 2;

std::vector<std::uint64_t> at_least(const std::vector<std::uint64_t>& bins) {
  std::vector<std::uint64_t> counts(bins.size());
  std::partial_sum(bins.rbegin(), bins.rend(), counts.rbegin());
  return counts;
}

}  // namespace

Gate Gate::for_search(double pairs, std::uint32_t min_sup) {
  const double min_ratio = std::max(1.0, std::log1p(pairs) / 2 - 3);
  // A hit is among its own neighbours, which bounds what it can add to the statistic.
  const auto hits = static_cast<std::uint32_t>(std::ceil(min_ratio / std::log(2 * kNeighbours + 1)));
  return {std::max(min_sup, hits), min_ratio};
}

bool Gate::passes(std::uint32_t hits, std::size_t trials, double rate) const {
  const auto count = static_cast<double>(trials);
  return hits >= min_hits && likelihood_ratio(hits, count, count * rate) >= min_ratio;
}

std::uint32_t Gate::hits_needed(std::size_t trials, double rate) const {
  const auto hits = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(trials) + 1);
  return static_cast<std::uint32_t>(
      std::ranges::partition_point(hits, [&](std::uint32_t n) { return !passes(n, trials, rate); }) - hits.begin());
}

std::size_t Calibration::bin(double statistic) {
  return std::min(kBins - 1, static_cast<std::size_t>(statistic * kBinsPerUnit));
}

void Calibration::add(const Calibration& part) {
  std::ranges::transform(real, part.real, real.begin(), std::plus());
  std::ranges::transform(shifted, part.shifted, shifted.begin(), std::plus());
}

std::vector<double> Calibration::q_values() const {
  const std::vector<std::uint64_t> found = at_least(real);
  const std::vector<std::uint64_t> lucky = at_least(shifted);
  const std::size_t first = bin(gate.min_ratio);
  std::size_t anchor = first;
  while (anchor + 1 < kBins && lucky[anchor + 1] >= kTailSize) ++anchor;
  // A likelihood ratio's tail falls by e for each unit; the shifts may show that it falls more slowly.
  const double tail = std::max(1.0, static_cast<double>(lucky[anchor]));
  const double mean_excess = std::accumulate(lucky.begin() + anchor + 1, lucky.end(), 0.0) / tail;
  const double scale = std::max(kBinsPerUnit, mean_excess);

  std::vector<double> q(kBins, 1);
  double least = 1;
  for (std::size_t i = first; i < kBins && shifts > 0; ++i) {
    const double extended = i < anchor ? 0 : tail * std::exp(-static_cast<double>(i - anchor) / scale);
    const double by_luck = std::max(static_cast<double>(lucky[i]), extended) / shifts;
    q[i] = least = std::min(least, kCaution * by_luck / std::max(1.0, static_cast<double>(found[i])));
  }
  return q;
}

}  // namespace portent
