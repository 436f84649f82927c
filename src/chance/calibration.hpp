#pragma once

#include <cstdint>
#include <vector>

namespace portent {

/// What a pair must show to get a statistic at all. It spares the search most pairs, and holds for the shifted
/// searches alike, so it costs no honesty.
struct Gate {
  std::uint32_t min_hits = 1;
  double min_ratio = 0;  ///< Of the hits against the consequent's overall rate, and of the statistic itself.

  /// The larger the search, the more a pair must show before it could stand out.
  static Gate for_search(double pairs, std::uint32_t min_sup);
  bool passes(std::uint32_t hits, std::size_t trials, double rate) const;
  /// The fewest hits that pass, or more than `trials` if none do.
  std::uint32_t hits_needed(std::size_t trials, double rate) const;
};

/// Direction is tried at several lags, and this allows for that.
constexpr double kLeastDirectionAllowance = 4;

/// How strong the pairs of a search were, and those of the same search with the consequents shifted.
/// Counts are in bins of the statistic, so the parts of a search add up exactly.
struct Calibration {
  static constexpr double kBinsPerUnit = 16;
  static constexpr std::size_t kBins = 1600;

  Gate gate;
  std::uint32_t shifts = 0;
  double pairs = 0;
  std::vector<std::uint64_t> real = std::vector<std::uint64_t>(kBins);
  std::vector<std::uint64_t> shifted = std::vector<std::uint64_t>(kBins);
  /// A pair's q-value is at least its direction's p-value times this, which grows with the pairs that share spells.
  double direction_allowance = kLeastDirectionAllowance;

  static std::size_t bin(double statistic);
  void add(const Calibration& part);
  /// For each bin, the share of the episodes that strong which luck would explain.
  std::vector<double> q_values() const;
};

}  // namespace portent
