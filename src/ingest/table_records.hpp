#pragma once

#include "core/interner.hpp"
#include "files/bytes.hpp"
#include "ingest/records.hpp"

// The two kinds of input, each as the records of one file.
namespace portent {

/// With `name_sources`, a post that names no source gets the file's name.
Records records_from_table(const Table& table, const InputOptions& options, Need need, bool name_sources);

/// Whether this is a .dat or SPMF file: a line of events for each tick.
bool is_tick_lines(const Bytes& bytes);
Records records_from_tick_lines(const Bytes& text, const TimeOptions& options);

/// Renumbers events from positions in `from` to positions in `to`, adding the names that it lacks.
void renumber(std::span<EventId> events, const Strings& from, Interner& to);

}  // namespace portent
