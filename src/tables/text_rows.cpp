#include "tables/text_rows.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <numeric>

#include "tables/cell_text.hpp"
#include "tables/column_names.hpp"
#include "tables/table_builder.hpp"

namespace portent {

std::vector<std::size_t> wanted_columns(const RowLayout& layout, const NextRow& preview, const TableOptions& options) {
  const std::vector<std::string>& names = layout.header.names;
  std::vector<std::size_t> columns(names.size());
  std::iota(columns.begin(), columns.end(), 0);
  const std::vector<std::string> wanted = options.all_wanted([&] {
    std::size_t count = 0;
    return table_from_rows(layout, [&] { return count++ < kPreviewRows ? preview() : nullptr; }, columns);
  });
  std::erase_if(columns, [&](std::size_t column) { return !is_among(names[column], wanted); });
  return columns;
}

Table table_from_rows(const RowLayout& layout, const NextRow& next, const std::vector<std::size_t>& columns) {
  const std::vector<std::string>& names = layout.header.names;
  const std::size_t width = names.size();
  const bool ends_in_text = width > 0 && is_among(names.back(), usual_names("text"));
  TableBuilder builder;
  for (const std::size_t column : columns) builder.add_column(names[column]);
  std::vector<Skipped> skipped;
  while (TextRow* row = next()) {
    std::vector<std::string>& cells = row->cells;
    while (!cells.empty() && bare_cell(cells.back()).empty()) cells.pop_back();
    if (cells.empty()) continue;
    // In a worksheet, surplus cells are notes in the margin.
    if (cells.size() > width && layout.delimiter != 0) {
      if (!ends_in_text) {
        skipped.push_back({absl::StrCat(layout.file, ":", row->line),
                           absl::StrCat("the row has ", cells.size(), " cells and the header ", width,
                                        ". Put quotes round text that holds the delimiter.")});
        continue;
      }
      cells[width - 1] = absl::StrJoin(cells.begin() + width - 1, cells.end(), std::string(1, layout.delimiter));
    }
    for (std::size_t i = 0; i < columns.size() && columns[i] < cells.size(); ++i) builder.set(i, cells[columns[i]]);
    builder.end_row(row->line);
  }
  Table table = std::move(builder).finish(layout.file, layout.file + ":");
  table.all_columns = names;
  table.skipped = std::move(skipped);
  table.delimiter = layout.delimiter;
  table.header_place = absl::StrCat(layout.file, ":", layout.header.line);
  return table;
}

Table read_worksheet(const std::string& name, const Worksheet& sheet, const TableOptions& options) {
  RowLayout layout{name, {options.header}};
  if (options.header.empty()) {
    std::vector<TextRow> top(sheet.rows.begin(), sheet.rows.begin() + std::min(kTopRows, sheet.rows.size()));
    std::size_t width = 0;
    for (const TextRow& row : top) width = std::max(width, row.cells.size());
    for (TextRow& row : top) row.cells.resize(width);
    layout.header = find_header(top, options.wanted);
    refuse_dated_header(layout.header, name);
  }
  const auto rows = [&]() -> NextRow {
    return [&sheet, next = layout.header.first_data_row, row = TextRow()]() mutable {
      return next < sheet.rows.size() ? &(row = sheet.rows[next++]) : nullptr;
    };
  };
  return table_from_rows(layout, rows(), wanted_columns(layout, rows(), options));
}

}  // namespace portent
