#pragma once

#include <arrow/type_fwd.h>

#include "files/bytes.hpp"
#include "tables/table.hpp"

namespace portent {

Table read_parquet(const Bytes& bytes, const TableOptions& options, std::optional<std::pair<int, int>> row_groups = {});
Table read_stream(const Source& source, const TableOptions& options);

/// The columns of an Arrow table. Numbers become text that loses no digit; see TableOptions::keeps_times.
Table table_from_arrow(const std::string& name, const std::shared_ptr<arrow::Table>& columns, bool keeps_times = false,
                       std::size_t rows_before = 0);

}  // namespace portent
