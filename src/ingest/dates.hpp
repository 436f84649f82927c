#pragma once

#include <string>
#include <vector>

#include "ingest/time_column.hpp"

namespace portent {

/// The times in a user's file: a table with a column of dates, or a date on each line. No row may be unreadable.
/// Without `dated` they are plain integers.
std::vector<Seconds> read_dates(const std::string& file, const TimeOptions& options, bool dated);

/// One time as a user types it. Nothing if it is none.
std::optional<Seconds> parse_date(std::string_view text, const TimeOptions& options, bool dated);

}  // namespace portent
