#include "tables/table.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "tables/column_names.hpp"
#include "tables/formats.hpp"

namespace portent {

std::optional<std::size_t> Table::find(std::string_view column) const {
  const std::string key = column_key(column);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (column_key(columns[i]) == key) return i;
  }
  return std::nullopt;
}

std::string_view Table::cell(std::size_t column, std::size_t row) const {
  const Batch& batch = *(std::ranges::upper_bound(batches, row, {}, &Batch::first_row) - 1);
  return batch.columns[column][row - batch.first_row];
}

Table read_content(const Bytes& bytes, const TableOptions& options) {
  if (bytes.view.starts_with("PAR1")) return read_parquet(bytes, options);
  if (bytes.view.starts_with("<?xml")) return read_feed(bytes, options.encoding);
  const Bytes text = as_utf8(bytes, options.encoding);
  const std::string_view start = absl::StripLeadingAsciiWhitespace(text.view);
  const std::string extension = format_extension(bytes.name);
  // No header starts so, whatever the file is called.
  if (start.starts_with("{\"") ||
      (start.starts_with('[') && absl::StripLeadingAsciiWhitespace(start.substr(1)).starts_with('{')))
    return read_json(text, options);
  if (extension != ".csv" && extension != ".tsv" && extension != ".tab") {
    if (start.starts_with('<')) return read_feed(text, options.encoding);
    if (start.starts_with('{') || start.starts_with('[') || start.starts_with("window.") || extension == ".jsonl") {
      return read_json(text, options);
    }
  }
  return read_delimited(text, options);
}

Table read_table(const Source& source, const TableOptions& options) {
  if (source.row_groups) return read_parquet(read_bytes(source.name), options, source.row_groups);
  return source.stream != nullptr ? read_stream(source, options) : read_content(read_bytes(source.name), options);
}

}  // namespace portent
