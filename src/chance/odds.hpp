#pragma once

#include <cmath>
#include <span>

#include "chance/calibration.hpp"
#include "chance/profile.hpp"

namespace portent {

constexpr double kSignificant = 0.05;

/// How often one event followed another, and how often luck would have it. NaN where the archive is too short.
struct Odds {
  std::uint32_t hits = 0;
  std::uint32_t trials = 0;
  double expected = NAN;
  double p_value = NAN;  ///< Had this pair been named beforehand.
  double q_value = NAN;  ///< Given the search that found it.
  double statistic = 0;
};

/// Gives odds that allow for one search.
class Judge {
 public:
  Judge(const Calendar& calendar, const Calibration& calibration);

  Odds odds(std::span<const Trial> trials, const Profile& consequent) const;
  /// The least q-value that a pair with this statistic can have.
  double least_q(double statistic) const { return q_values_[Calibration::bin(statistic)]; }

 private:
  const Calendar& calendar_;
  Gate gate_;
  std::vector<double> q_values_;
  std::vector<std::int32_t> shifts_;
};

}  // namespace portent
