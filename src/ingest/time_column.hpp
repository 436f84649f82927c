#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/clock.hpp"
#include "tables/table.hpp"
#include "tables/times.hpp"

namespace portent {

constexpr Seconds kNoTime = std::numeric_limits<Seconds>::min();
/// Integer times stay within this on either side of 0, so that no difference overflows.
constexpr Tick kMaxIntegerTime = Tick{1} << 60;

struct TimeOptions {
  Zone zone;
  DateOrder order = DateOrder::Unknown;
  std::optional<TickLength> tick;  ///< If given, it says whether small integers are seconds or steps.
};

struct TimeColumn {
  std::vector<Seconds> times;  ///< kNoTime where unreadable.
  bool dated = true;           ///< Otherwise they are plain integers.
};

/// Reads a column of times, deciding day and month order for all of it. Dates without a clock take theirs from a
/// column named "time", if there is one.
TimeColumn read_time_column(const Table& table, std::size_t column, const TimeOptions& options, bool allow_integers);

/// Of the columns with a usual name for a time, the first that holds one.
std::optional<std::size_t> find_time_column(const Table& table);

}  // namespace portent
