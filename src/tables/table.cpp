#include "tables/table.hpp"

#include <algorithm>

#include "tables/column_names.hpp"

namespace portent {

std::vector<std::string> TableOptions::all_wanted(const std::function<Table()>& preview) const {
  std::vector<std::string> names = choose ? choose(preview()) : std::vector<std::string>();
  names.insert(names.end(), wanted.begin(), wanted.end());
  return names;
}

std::optional<std::size_t> Table::find(std::string_view column) const {
  const std::string key = column_key(column);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (column_key(columns[i]) == key) return i;
  }
  return std::nullopt;
}

const Batch& Table::batch_of(std::size_t row) const {
  return *(std::ranges::upper_bound(batches, row, {}, &Batch::first_row) - 1);
}

std::string_view Table::cell(std::size_t column, std::size_t row) const {
  const Batch& batch = batch_of(row);
  return batch.columns[column][row - batch.first_row];
}

}  // namespace portent
