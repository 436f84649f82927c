#pragma once

#include <string>
#include <vector>

#include "io/records.hpp"

namespace portent {

struct SeriesPoint {
  Seconds time;
  double value;
};

/// A numeric series in time order. `spec` is a file, or FILE:COLUMN. The values are in the column with a usual name
/// (close, value, price), or in the only one beside the time. Rows without a value are days when the market was shut.
std::vector<SeriesPoint> read_series(const std::string& spec, const InputOptions& options, bool dated,
                                     InputSummary& summary);

}  // namespace portent
