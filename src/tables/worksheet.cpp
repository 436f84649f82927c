#include "tables/worksheet.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxCellBytes = std::size_t{1} << 30;
constexpr std::size_t kMaxColumns = 16'384;

}  // namespace

Worksheet& WorkbookBuilder::sheet() {
  if (sheets_.empty()) throw Error(file_ + ": the workbook is damaged. Open it, and save it again.");
  return sheets_.back();
}

void WorkbookBuilder::put(TextRow& row, std::size_t column, const std::string& value) {
  const std::size_t width = std::max(row.cells.size(), column + 1);
  bytes_ += value.size() + (width - row.cells.size()) * sizeof(std::string);
  if (bytes_ > kMaxCellBytes || column >= kMaxColumns)
    throw Error(file_ + ": the workbook passes the limit of 1 GiB of cells, or of 16,384 columns. Save it as CSV.");
  row.cells.resize(width);
  row.cells[column] = value;
}

void WorkbookBuilder::set(std::size_t line, std::size_t column, const std::string& value) {
  if (value.empty()) return;
  std::vector<TextRow>& rows = sheet().rows;
  if (rows.empty() || rows.back().line < line) rows.push_back({line});
  put(rows.back(), column, value);
}

void WorkbookBuilder::fill_down(std::size_t column, std::size_t first_line, std::size_t last_line) {
  std::vector<TextRow>& rows = sheet().rows;
  const auto top = std::ranges::lower_bound(rows, first_line, {}, &TextRow::line);
  if (top == rows.end() || top->line != first_line || column >= top->cells.size()) return;
  for (auto row = top + 1; row != rows.end() && row->line <= last_line; ++row) put(*row, column, top->cells[column]);
}

}  // namespace portent
