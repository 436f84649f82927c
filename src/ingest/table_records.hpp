#pragma once

#include "ingest/records.hpp"

namespace portent {

/// The records of one table.
Records records_from_table(const Table& table, const InputOptions& options, Need need);

}  // namespace portent
