#pragma once

#include "ingest/records.hpp"

namespace portent {

/// Reads a .dat or SPMF file: a line of events for each tick.
Records records_from_tick_lines(const Bytes& text, const TimeOptions& options);

}  // namespace portent
