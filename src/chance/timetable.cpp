#include "chance/timetable.hpp"

#include <absl/time/civil_time.h>

#include <algorithm>

namespace portent {
namespace {

constexpr std::array kMonthsInPeriod{1, 3, 12};

}  // namespace

Timetable::Timetable(const Clock& clock, Tick first, Tick last)
    : tick_length_(clock.dated() ? parse_tick_length(clock.option()).amount : kDay) {
  constexpr absl::CivilDay kEpoch;
  constexpr int kMargin = kMonthsInPeriod.back() * kPeriodsEachWay + 1;
  const auto month_of = [&](Tick tick) {
    return absl::CivilMonth(kEpoch + (tick_length_ == kDay ? tick : floor_div(tick * tick_length_, kDay)));
  };
  for (absl::CivilMonth month = month_of(first) - kMargin, end = month_of(last) + kMargin; month <= end; ++month)
    month_starts_.push_back(absl::CivilDay(month) - kEpoch);
}

Timetable::Alike Timetable::alike(Tick tick) const {
  const std::int64_t day = tick_length_ == kDay ? tick : floor_div(tick * tick_length_, kDay);
  const auto month = std::ranges::upper_bound(month_starts_, day) - 1;
  // Months differ in length, so a late day is counted from the end.
  const bool is_late = month[1] - day <= 7;
  const std::int64_t into_month = day - month[is_late];
  const auto moved = [&](std::int64_t days) {
    return tick + (tick_length_ == kDay ? days : floor_div(days * kDay + tick_length_ / 2, tick_length_));
  };
  Alike ticks;
  for (std::size_t period = 0; period < kMonthsInPeriod.size(); ++period) {
    for (int i = 0; i < 2 * kPeriodsEachWay; ++i) {
      const int steps = i < kPeriodsEachWay ? i - kPeriodsEachWay : i - kPeriodsEachWay + 1;
      const std::int64_t days = month[steps * kMonthsInPeriod[period] + is_late] + into_month - day;
      // A month's first Friday goes with another's first Friday. Longer timetables keep to the nearest weekday.
      const std::int64_t earliest = days - (period == 0 ? into_month - 7 * floor_div(into_month, 7) : 3);
      ticks[2 * period][i] = moved(days);
      ticks[2 * period + 1][i] = moved(7 * floor_div(earliest + 6, 7));
    }
  }
  return ticks;
}

}  // namespace portent
