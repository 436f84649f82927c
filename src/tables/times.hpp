#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/ids.hpp"

namespace portent {

/// What 03/04/12 means.
enum class DateOrder : std::uint8_t { Unknown, DayFirst, MonthFirst, YearFirst };

/// `--date-order`; Unknown for an empty name.
DateOrder parse_date_order(std::string_view name);

struct ParsedTime {
  Seconds seconds = 0;
  bool is_wall = true;  ///< The text gave no offset, so `seconds` is a wall time.
  bool has_clock = false;
  bool has_short_year = false;    ///< Its century is the one that does not put it in the future.
  bool has_unknown_zone = false;  ///< Such as IST, which has three meanings.
};

/// Reads a date with an optional time and offset, in any of the forms of docs/inputs.md, and digits packed as
/// YYYYMMDD[hh[mm[ss]]]. A date that depends on the order is not read where that is Unknown.
std::optional<ParsedTime> parse_written_time(std::string_view text, DateOrder order);

/// How many of the units that count a time since 1970 make a second: 1, 1,000, and so on, to land before the year 2103.
double units_per_second(double count);

/// Reads a count since 1970. Without `per_second`, its size tells the unit, and small numbers are not read.
std::optional<ParsedTime> parse_epoch_time(std::string_view text, std::optional<double> per_second = {});

/// Either of the two.
std::optional<ParsedTime> parse_time(std::string_view text, DateOrder order);

/// Whether the text is a date in some order, and no plain number.
bool is_date(std::string_view text);

}  // namespace portent
