#pragma once

#include <span>

#include "core/interner.hpp"
#include "ingest/records.hpp"

namespace portent {

/// The records of one table.
Records records_from_table(const Table& table, const InputOptions& options, Need need);

/// Renumbers events from positions in `from` to positions in `to`, adding the names that it lacks.
void renumber(std::span<EventId> events, const Strings& from, Interner& to);

}  // namespace portent
