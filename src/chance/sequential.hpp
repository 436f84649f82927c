#pragma once

#include <array>

#include "chance/odds.hpp"

namespace portent {

/// Odds that stay valid however often one looks. It bets on each trial at luck's odds, with its stake split over links
/// of several strengths. By Ville's inequality, luck ever multiplies the stake by 1/p with a chance of at most p.
class SequentialTest {
 public:
  /// `chance` is luck's, or more. It must not depend on this trial's outcome or on later ones.
  void add(bool is_hit, double chance);
  /// With no q-value: a claim named beforehand was not searched for.
  const Odds& odds() const { return odds_; }

 private:
  static constexpr std::array kOddsRatios{1.5, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0};

  std::array<double, kOddsRatios.size()> log_gains_{};
  Odds odds_{.expected = 0, .p_value = 1};
};

}  // namespace portent
