#pragma once

#include <limits>
#include <map>

#include "ingest/time_column.hpp"

// Which stretch of time an archive is studied over.
namespace portent {

struct Period {
  Seconds first = kNoTime + 1;
  Seconds last = std::numeric_limits<Seconds>::max();

  bool holds(Seconds time) const { return time >= first && time <= last; }
};

/// The period of an input as its reader would check it: in wall times, or in plain integers.
struct ShownPeriod {
  Seconds first = 0;
  Seconds last = 0;
  bool dated = true;

  /// Dates, with the time of day where the period is short.
  std::string text() const;
};

/// Makes `period` cover `other` too.
void widen(std::optional<ShownPeriod>& period, const std::optional<ShownPeriod>& other);

inline ShownPeriod on_the_clocks(Period period, bool dated, const Zone& zone) {
  return {dated ? zone.to_wall(period.first) : period.first, dated ? zone.to_wall(period.last) : period.last, dated};
}

using DayCounts = std::map<Tick, std::size_t>;

DayCounts count_days(const std::vector<Seconds>& times);

/// The archive proper. Outside lie the few rows that a long silence cuts off from the rest, unless the user has said
/// where that side ends.
Period core_period(const DayCounts& counts, bool keep_early, bool keep_late);

/// The period from `--from` to `--to`, either of which may be empty. Without `dated`, they are plain integers.
Period given_period(const std::string& from, const std::string& to, bool dated, const TimeOptions& options);

}  // namespace portent
