#pragma once

#include <array>
#include <vector>

#include "core/clock.hpp"

namespace portent {

/// Finds the same time of other months, quarters and years.
class Timetable {
 public:
  /// Each of the three periods, by the date and by the weekday.
  static constexpr std::size_t kKinds = 6;
  static constexpr int kPeriodsEachWay = 4;
  using Alike = std::array<std::array<Tick, std::size_t{2} * kPeriodsEachWay>, kKinds>;

  Timetable(const Clock& clock, Tick first, Tick last);

  /// For a tick from `first` to `last`. Some of the answers may lie outside those.
  Alike alike(Tick tick) const;

 private:
  Seconds tick_length_;
  std::vector<std::int64_t> month_starts_;  ///< In days since 1970.
};

}  // namespace portent
