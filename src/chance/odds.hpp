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
  double scheduled = NAN;    ///< The hits that a timetable would give, where that was tried.
  double p_direction = NAN;  ///< As direction_p(), where that was tried.
};

/// Gives odds that allow for one search.
class Judge {
 public:
  Judge(const Calendar& calendar, const Calibration& calibration);

  /// `antecedent` has the ticks that the trials were made of.
  Odds odds(std::span<const Tick> antecedent, std::span<const Trial> trials, const Profile& consequent) const;
  Odds odds(std::span<const Tick> antecedent, const Profile& consequent) const {
    return odds(antecedent, calendar_.trials(antecedent), consequent);
  }
  /// The least q-value that a pair with this direction can have.
  double direction_q(double p_direction) const { return std::min(1.0, p_direction * direction_allowance_); }
  /// The least q-value that a pair with this statistic can have.
  double least_q(double statistic) const { return q_values_[Calibration::bin(statistic)]; }

 private:
  const Calendar& calendar_;
  Gate gate_;
  double direction_allowance_;
  std::vector<double> q_values_;
  std::vector<std::int32_t> shifts_;
};

}  // namespace portent
