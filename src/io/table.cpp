#include "io/table.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "core/error.hpp"
#include "io/column_names.hpp"
#include "io/formats.hpp"

namespace portent {
namespace {

constexpr std::size_t kBatchRows = 8192;

}  // namespace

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
  if (extension != ".csv" && extension != ".tsv") {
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

std::size_t TableBuilder::add_column(std::string name) {
  names_.push_back(std::move(name));
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    const std::size_t rows = std::min(kBatchRows, positions_.size() - i * kBatchRows);
    batches_[i].push_back({std::vector<std::int32_t>(rows + 1), {}});
  }
  return names_.size() - 1;
}

void TableBuilder::set(std::size_t column, std::string_view value) {
  Column& cells = batches_.back()[column];
  if (cells.bytes.size() + value.size() > INT32_MAX) throw Error("the column " + names_[column] + " is too large.");
  if (cells.bytes.size() == static_cast<std::size_t>(cells.starts.back())) cells.bytes += value;
}

void TableBuilder::end_row(std::size_t position) {
  for (Column& cells : batches_.back()) cells.starts.push_back(static_cast<std::int32_t>(cells.bytes.size()));
  positions_.push_back(position);
  if (positions_.size() % kBatchRows == 0) batches_.emplace_back(names_.size(), Column{{0}, {}});
}

Table TableBuilder::finish(const std::string& name, const std::string& prefix) && {
  const auto kept = std::make_shared<const TableBuilder>(std::move(*this));
  Table table{.name = name, .all_columns = kept->names_, .columns = kept->names_, .header_place = name, .memory = kept};
  for (std::size_t first = 0; first < kept->positions_.size(); first += kBatchRows) {
    Batch& batch = table.batches.emplace_back(first, std::min(kBatchRows, kept->positions_.size() - first));
    for (const Column& cells : kept->batches_[first / kBatchRows]) {
      batch.columns.push_back({cells.starts.data(), cells.bytes.data()});
    }
  }
  table.locate = [kept, prefix](std::size_t row) { return prefix + std::to_string(kept->positions_[row]); };
  return table;
}

}  // namespace portent
