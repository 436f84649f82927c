#include "chance/variants.hpp"

#include <absl/container/flat_hash_map.h>

#include "mine/minepi.hpp"

namespace portent {
namespace {

/// Findings past so many occurrences in all are taken as distinct. With that many, q hardly depends on it.
constexpr std::size_t kMostOccurrences = 50'000;

using Interval = std::pair<Tick, Tick>;

std::vector<Interval> occurrences_of(const Finding& finding, const Sequence& sequence, std::int64_t reach) {
  const std::vector<Tick> a = sequence.ticks_of(finding.antecedent);
  const std::vector<Tick> b = sequence.ticks_of(finding.consequent);
  std::vector<Interval> intervals;
  join_occurrences(a, b, reach, [&](std::size_t i, std::size_t j) { intervals.emplace_back(a[i], b[j]); });
  return intervals;
}

}  // namespace

Calibration count_variants_once(const Search& search, const Sequence& sequence, std::int64_t reach) {
  Calibration calibration = search.calibration;
  const std::vector<double> q_values = calibration.q_values();
  absl::flat_hash_map<Interval, std::vector<std::size_t>> holders;
  std::vector<std::size_t> sizes;
  std::size_t occurrences = 0;
  for (const Finding& finding : search.findings) {
    const std::size_t bin = Calibration::bin(finding.statistic);
    if (q_values[bin] >= 1 || occurrences > kMostOccurrences) break;
    const std::vector<Interval> intervals = occurrences_of(finding, sequence, reach);
    occurrences += intervals.size();
    // It is a variant of a stronger finding if the two share half the occurrences of the rarer.
    bool is_variant = false;
    absl::flat_hash_map<std::size_t, std::size_t> shared;
    for (const Interval& interval : intervals) {
      std::vector<std::size_t>& stronger = holders[interval];
      for (std::size_t i = 0; i < stronger.size() && !is_variant; ++i)
        is_variant = 2 * ++shared[stronger[i]] >= std::min(sizes[stronger[i]], intervals.size());
      stronger.push_back(sizes.size());
    }
    sizes.push_back(intervals.size());
    calibration.real[bin] -= is_variant ? 1 : 0;
  }
  return calibration;
}

}  // namespace portent
