#pragma once

#include "ingest/records.hpp"

namespace portent {

/// Reads files, folders and tables in memory as one archive.
Records read_records(const std::vector<Source>& sources, const InputOptions& options, Need need);

}  // namespace portent
