#include "ingest/column_sample.hpp"

#include <set>

#include "core/zone.hpp"
#include "tables/cell_text.hpp"
#include "tables/column_names.hpp"
#include "tables/numbers.hpp"

namespace portent {

std::vector<std::size_t> sample_rows(const Table& table) {
  std::vector<std::size_t> rows(std::min(kPreviewRows, table.rows()));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = i * table.rows() / rows.size();
  return rows;
}

std::string cell_as_text(const Table& table, std::size_t column, std::size_t row) {
  const Batch& batch = table.batch_of(row);
  const Seconds* times = batch.columns[column].times;
  if (times == nullptr) return std::string(bare_cell(table.cell(column, row)));
  const Seconds time = times[row - batch.first_row];
  return time == kNoTime ? "" : iso_time(time);
}

ColumnSample::ColumnSample(const Table& table, std::size_t column) {
  for (const std::size_t row : sample_rows(table)) {
    ++rows;
    if (std::string cell = cell_as_text(table, column, row); !is_missing(cell)) cells.push_back(std::move(cell));
  }
}

std::size_t ColumnSample::distinct() const { return std::set<std::string_view>(cells.begin(), cells.end()).size(); }

std::vector<std::size_t> usual_columns(const Table& table, std::string_view role) {
  std::vector<std::size_t> columns;
  std::vector<std::string> keys(table.columns.size());
  std::ranges::transform(table.columns, keys.begin(), column_key);
  for (const std::string& name : usual_names(role)) {
    if (const auto key = std::ranges::find(keys, column_key(name)); key != keys.end())
      columns.push_back(key - keys.begin());
  }
  return columns;
}

}  // namespace portent
