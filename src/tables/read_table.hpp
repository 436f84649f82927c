#pragma once

#include "tables/content.hpp"
#include "tables/table.hpp"

namespace portent {

/// Hands the content to the reader of its format.
Table table_of(const Content& content, const TableOptions& options);

/// Reads a source that holds one table, in any format.
Table read_table(const Source& source, const TableOptions& options);

}  // namespace portent
