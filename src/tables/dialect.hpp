#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/bytes.hpp"
#include "tables/table.hpp"

// What Arrow's CSV reader must be told or cannot tell: the delimiter, the header, the lines, and what broken rows
// meant.
namespace portent {

struct Dialect {
  char delimiter = ',';
  std::vector<std::string> header;
  std::size_t header_line = 1;
  std::string_view body;      ///< The rows after the header.
  std::size_t body_line = 1;  ///< The line on which they start.
};

Dialect find_dialect(const Bytes& text, const TableOptions& options);

/// Whether each quote that opens a cell is closed at a cell's end.
bool quotes_are_sound(const Dialect& dialect);

/// The body as strict CSV, line for line. A stray quote is text; a short row gets empty cells; the surplus cells of a
/// long row join the last column if that is the text. Other long rows are blanked and added to `skipped`.
std::string mend_rows(const Dialect& dialect, const std::string& name, std::vector<Skipped>& skipped);

struct RowLine {
  std::size_t line;
  bool blank;  ///< It has delimiters, but every cell is empty.
};

/// The line on which each row of the body starts.
std::vector<RowLine> row_lines(const Dialect& dialect);

}  // namespace portent
