#pragma once

#include <string>
#include <vector>

#include "ingest/records.hpp"

namespace portent {

struct SeriesPoint {
  Seconds time;
  double value;
};

/// A numeric series in time order. `spec` is a file, or FILE:COLUMN. The values are in the column with a usual name
/// (close, value, price), or in the only one beside the time. Rows without a value are days when the market was shut.
/// Of several tickers it reads the one in FILE:TICKER, or else the one called `name`.
std::vector<SeriesPoint> read_series(const std::string& spec, const InputOptions& options, bool dated,
                                     InputSummary& summary, const std::string& name = "");

/// Whether every value is at midnight on the zone's clocks, as dates without a time are.
bool has_only_dates(const std::vector<SeriesPoint>& points, const Zone& zone);

/// `--series-time` as the seconds since midnight.
Seconds parse_time_of_day(const std::string& text);

}  // namespace portent
