#include "tables/user_table.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tables/cell_text.hpp"
#include "tables/numbers.hpp"
#include "tables/read_table.hpp"

namespace portent {

UserTable::UserTable(const std::filesystem::path& file, std::vector<std::string> columns)
    : table_(read_table({file.string()}, {std::move(columns)})) {
  if (!table_.skipped.empty()) throw Error(absl::StrCat(table_.skipped[0].where, ": ", table_.skipped[0].reason));
  for (std::size_t row = 0; row < table_.rows(); ++row) {
    const auto is_filled = [&](const std::string& column) { return !cell(column, row).empty(); };
    if (std::ranges::any_of(table_.columns, is_filled) || !table_.is_blank(row)) rows_.push_back(row);
  }
}

void UserTable::require(std::initializer_list<std::string_view> columns, std::string_view layout) const {
  for (const std::string_view column : columns) {
    if (!has(column))
      throw Error(absl::StrCat(table_.header_place, ": no column \"", column, "\"; the header must be ", layout));
  }
}

std::string UserTable::cell(std::string_view column, std::size_t row) const {
  const auto index = table_.find(column);
  return index ? usual_spelling(bare_cell(table_.cell(*index, row))) : "";
}

std::optional<double> UserTable::number(std::string_view column, std::size_t row) const {
  const std::string text = cell(column, row);
  if (is_missing(text)) return std::nullopt;
  return parse_ungrouped_number(text).value_or(NAN);
}

void UserTable::refuse(std::size_t row, std::string_view reason) const {
  throw Error(absl::StrCat(table_.locate(row), ": ", reason));
}

}  // namespace portent
