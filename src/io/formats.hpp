#pragma once

#include "io/bytes.hpp"
#include "io/table.hpp"

namespace arrow {
class Table;
}

// The readers behind read_table, one for each format.
namespace portent {

constexpr std::size_t kMaxJsonDepth = 64;

Table read_delimited(const Bytes& text, const TableOptions& options);
Table read_json(const Bytes& text, const TableOptions& options);
/// RSS or Atom, as the columns id, published, title, link and source.
Table read_feed(const Bytes& bytes, const std::string& encoding);
Table read_parquet(const Bytes& bytes, const TableOptions& options, std::optional<std::pair<int, int>> row_groups = {});
Table read_stream(const Source& source, const TableOptions& options);

/// The columns of an Arrow table, as text.
Table table_from_arrow(const std::string& name, const std::shared_ptr<arrow::Table>& columns,
                       std::size_t rows_before = 0);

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
