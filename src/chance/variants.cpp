#include "chance/variants.hpp"

#include <absl/container/flat_hash_map.h>

#include "chance/direction.hpp"
#include "chance/odds.hpp"
#include "core/parallel.hpp"
#include "mine/minepi.hpp"

namespace portent {
namespace {

/// Findings past so many occurrences in all are taken as distinct. With that many, q hardly depends on it.
constexpr std::size_t kMostOccurrences = 50'000;

/// From this p-value on, a pair shows no sign of a direction.
constexpr double kUndirected = 0.1;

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

Calibration calibrate(const Search& search, const Sequence& sequence, std::int64_t reach) {
  const std::vector<double> q_values = search.calibration.q_values();
  const auto end = std::ranges::partition_point(
      search.findings, [&](const Finding& finding) { return q_values[Calibration::bin(finding.statistic)] < 1; });
  std::vector<double> p_values(end - search.findings.begin());
  parallel_each(p_values.size(), [&](std::size_t i) {
    const Finding& finding = search.findings[i];
    p_values[i] = direction_p(sequence.ticks_of(finding.antecedent), sequence.ticks_of(finding.consequent), 1, reach);
  });
  const auto undirected = std::ranges::count_if(p_values, [](double p) { return p >= kUndirected; });
  double allowance = kLeastDirectionAllowance * static_cast<double>(1 + undirected);
  // As q is a share of the discoveries, a few sure ones leave room for more. Only a few count, as they may be variants.
  const auto sure = std::ranges::count_if(p_values, [&](double p) { return p * allowance <= kSignificant; });
  allowance = std::max(kLeastDirectionAllowance,
                       allowance / std::clamp(static_cast<double>(sure), 1.0, kLeastDirectionAllowance));

  Search directed{search.calibration};
  directed.calibration.direction_allowance = allowance;
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    if (p_values[i] * allowance <= kSignificant) {
      directed.findings.push_back(search.findings[i]);
    } else {
      --directed.calibration.real[Calibration::bin(search.findings[i].statistic)];
    }
  }
  return count_variants_once(directed, sequence, reach);
}

}  // namespace portent
