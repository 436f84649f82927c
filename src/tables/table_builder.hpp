#pragma once

#include "tables/table.hpp"

namespace portent {

/// Gathers a table from formats that come a record at a time.
class TableBuilder {
 public:
  std::size_t add_column(std::string name);
  /// The first value that a row is given for a column stands.
  void set(std::size_t column, std::string_view value);
  /// `position` is the row's line or number: what follows `prefix` in Table::locate.
  void end_row(std::size_t position);
  Table finish(const std::string& name, const std::string& prefix) &&;

 private:
  struct Column {
    std::vector<std::int32_t> starts;
    std::string bytes;
  };
  std::vector<std::string> names_;
  std::vector<std::vector<Column>> batches_{1};
  std::vector<std::size_t> positions_;
};

}  // namespace portent
