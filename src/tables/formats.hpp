#pragma once

#include "files/bytes.hpp"
#include "tables/table.hpp"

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

}  // namespace portent
