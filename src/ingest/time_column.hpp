#pragma once

#include <optional>
#include <vector>

#include "core/clock.hpp"
#include "ingest/time_spelling.hpp"
#include "tables/table.hpp"
#include "tables/times.hpp"

namespace portent {

struct TimeOptions {
  Zone zone;
  DateOrder order = DateOrder::Unknown;
  std::optional<TickLength> tick;  ///< If given, it says whether small integers are seconds or steps.
};

/// The columns that together give the time of a row.
struct TimeFields {
  std::vector<std::size_t> date;   ///< One column, or the year, month and day.
  std::vector<std::size_t> clock;  ///< For dates without a time of day: none, one column, or the hour and minute.

  std::vector<std::size_t> all() const;
  /// "Date + Time".
  std::string name(const Table& table) const;
  std::string date_text(const Table& table, std::size_t row) const;
};

struct TimeColumn {
  std::vector<Seconds> times;  ///< kNoTime where unreadable.
  bool dated = true;           ///< Otherwise they are plain integers.
};

/// Reads the times, deciding for the column as a whole what its digits mean. Throws where that stays ambiguous.
TimeColumn read_time_column(const Table& table, const TimeFields& fields, const TimeOptions& options,
                            bool allow_integers);

/// Why a cell that is filled gave no time, and what to do about it.
std::string time_fault(std::string_view cell);

}  // namespace portent
