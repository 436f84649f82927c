#pragma once

#include "ingest/time_column.hpp"

namespace portent {

struct TimeChoice {
  std::optional<TimeFields> fields;
  std::vector<TimeFields> rivals;  ///< Others that hold times too.
};

/// Finds the time of publication by what the columns hold. Names break ties. With `allow_integers`, ticks will do.
TimeChoice choose_time(const Table& table, bool allow_integers);

/// These columns of a date, with the time of day if that stands in others.
TimeFields with_clock(const Table& table, std::vector<std::size_t> date);

}  // namespace portent
