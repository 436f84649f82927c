#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/ids.hpp"

namespace portent {

/// What 03/04/2012 means.
enum class DateOrder : std::uint8_t { Unknown, DayFirst, MonthFirst };

struct ParsedTime {
  Seconds seconds = 0;
  bool is_wall = true;  ///< The text gave no offset, so `seconds` is a wall time.
  bool has_clock = false;
};

/// Reads a date with an optional time and offset, in any of the forms of docs/inputs.md. A date that depends on the
/// order is not read where that is Unknown. Plain numbers count as YYYYMMDD[hhmmss] or as time since 1970.
std::optional<ParsedTime> parse_time(std::string_view text, DateOrder order);

/// Whether the text is a date in some order, and no plain number.
bool is_date(std::string_view text);

}  // namespace portent
