#include "ingest/wide_table.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "ingest/column_sample.hpp"
#include "tables/cell_text.hpp"
#include "tables/table_builder.hpp"

namespace portent {

Table stack_columns(const Table& wide, std::span<const std::size_t> texts) {
  TableBuilder builder;
  std::vector<std::size_t> others;
  for (std::size_t column = 0; column < wide.columns.size(); ++column) {
    if (std::ranges::find(texts, column) != texts.end()) continue;
    others.push_back(column);
    builder.add_column(wide.columns[column]);
  }
  const std::size_t stacked = builder.add_column(absl::StrCat(
      "each of ", wide.columns[texts.front()], texts.size() > 2 ? " to " : " and ", wide.columns[texts.back()]));
  std::vector<std::size_t> origins;
  for (std::size_t row = 0; row < wide.rows(); ++row) {
    for (const std::size_t text : texts) {
      if (bare_cell(wide.cell(text, row)).empty()) continue;
      for (std::size_t i = 0; i < others.size(); ++i) builder.set(i, cell_as_text(wide, others[i], row));
      builder.set(stacked, wide.cell(text, row));
      builder.end_row(row);
      origins.push_back(row);
    }
  }
  Table table = std::move(builder).finish(wide.name, "");
  table.all_columns = wide.all_columns;
  table.utc_columns = wide.utc_columns;
  table.skipped = wide.skipped;
  table.delimiter = wide.delimiter;
  table.header_place = wide.header_place;
  table.locate = [locate = wide.locate, origins = std::move(origins)](std::size_t row) { return locate(origins[row]); };
  return table;
}

}  // namespace portent
