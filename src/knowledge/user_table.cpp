#include "knowledge/user_table.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "core/error.hpp"

namespace portent {

UserTable::UserTable(const std::filesystem::path& file, std::vector<std::string> columns)
    : table_(read_table({file.string()}, {std::move(columns)})) {
  if (!table_.skipped.empty()) throw Error(absl::StrCat(table_.skipped[0].where, ": ", table_.skipped[0].reason));
}

void UserTable::require(std::initializer_list<std::string_view> columns, std::string_view layout) const {
  for (const std::string_view column : columns) {
    if (!has(column))
      throw Error(absl::StrCat(table_.name, ": no column \"", column, "\"; the header must be ", layout));
  }
}

std::string_view UserTable::cell(std::string_view column, std::size_t row) const {
  const auto index = table_.find(column);
  return index ? absl::StripAsciiWhitespace(table_.cell(*index, row)) : "";
}

void UserTable::refuse(std::size_t row, std::string_view reason) const {
  throw Error(absl::StrCat(table_.locate(row), ": ", reason));
}

}  // namespace portent
