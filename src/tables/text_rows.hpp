#pragma once

#include "tables/header.hpp"
#include "tables/table.hpp"

namespace portent {

/// Gives the next row, which the caller may change, or null at the end.
using NextRow = std::function<TextRow*()>;

/// What the rows of a file have in common.
struct RowLayout {
  std::string file;
  TableHeader header;
  char delimiter = 0;  ///< 0 for a worksheet.
};

/// The positions of the columns that the options ask for. `preview` gives the rows under the header.
std::vector<std::size_t> wanted_columns(const RowLayout& layout, const NextRow& preview, const TableOptions& options);

/// Reads rows of any length. A short one gets empty cells. The surplus cells of a long one join the last column if
/// that is the text, and otherwise the row is skipped.
Table table_from_rows(const RowLayout& layout, const NextRow& next, const std::vector<std::size_t>& columns);

Table read_worksheet(const std::string& name, const Worksheet& sheet, const TableOptions& options);

}  // namespace portent
