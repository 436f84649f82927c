#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tables/table.hpp"

namespace portent {

/// A table that a user wrote, of which no row may be lost.
class UserTable {
 public:
  UserTable(const std::filesystem::path& file, std::vector<std::string> columns);

  /// Those that are not a spreadsheet's empty ones.
  const std::vector<std::size_t>& rows() const { return rows_; }
  bool has(std::string_view column) const { return table_.find(column).has_value(); }
  /// Throws Error, quoting `layout`, unless the table has these columns.
  void require(std::initializer_list<std::string_view> columns, std::string_view layout) const;
  /// Trimmed, and in the usual spelling; empty where the table has no such column.
  std::string cell(std::string_view column, std::size_t row) const;
  /// Nothing where the cell is missing, and NaN where it is no number.
  std::optional<double> number(std::string_view column, std::size_t row) const;
  [[noreturn]] void refuse(std::size_t row, std::string_view reason) const;

 private:
  Table table_;
  std::vector<std::size_t> rows_;
};

}  // namespace portent
