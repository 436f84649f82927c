#pragma once

#include "ingest/column_sample.hpp"
#include "tables/times.hpp"

namespace portent {

/// What the plain numbers in a column of times mean, which no single cell can tell.
class TimeSpelling {
 public:
  /// With `has_clock`, a time of day stands beside the column, so that it surely holds dates.
  TimeSpelling(const ColumnSample& sample, bool has_clock);

  std::optional<ParsedTime> parse(std::string_view cell, DateOrder order) const;
  /// In any order that reads it.
  std::optional<ParsedTime> parse(std::string_view cell) const;

  /// Like 202012.
  bool could_be_months() const { return could_be_months_; }
  /// Like 081109.
  bool has_six_digit_dates() const { return has_six_digit_dates_; }

 private:
  bool could_be_months_ = false;
  bool has_six_digit_dates_ = false;
  bool has_packed_dates_ = false;     ///< 2021031309 is an hour in 2021, and no count of seconds.
  std::optional<double> per_second_;  ///< Set where times lie so near 1970 that their size does not tell the unit.
};

/// Integer times stay within this on either side of 0, so that no difference overflows.
constexpr Tick kMaxIntegerTime = Tick{1} << 60;

/// The whole number in a cell, within that limit; kNoTime for anything else.
Seconds read_integer_time(std::string_view cell);

}  // namespace portent
