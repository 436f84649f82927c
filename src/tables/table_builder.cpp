#include "tables/table_builder.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace portent {
namespace {

constexpr std::size_t kRowsPerChunk = 8192;

}  // namespace

std::size_t TableBuilder::add_column(std::string name) {
  names_.push_back(std::move(name));
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    const std::size_t rows = std::min(kRowsPerChunk, positions_.size() - i * kRowsPerChunk);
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
  if (positions_.size() % kRowsPerChunk == 0) batches_.emplace_back(names_.size(), Column{{0}, {}});
}

Table TableBuilder::finish(const std::string& name, const std::string& prefix) && {
  const auto kept = std::make_shared<const TableBuilder>(std::move(*this));
  Table table{.name = name, .all_columns = kept->names_, .columns = kept->names_, .header_place = name, .memory = kept};
  for (std::size_t first = 0; first < kept->positions_.size(); first += kRowsPerChunk) {
    Batch& batch = table.batches.emplace_back(first, std::min(kRowsPerChunk, kept->positions_.size() - first));
    for (const Column& cells : kept->batches_[first / kRowsPerChunk]) {
      batch.columns.push_back({cells.starts.data(), cells.bytes.data()});
    }
  }
  table.locate = [kept, prefix](std::size_t row) { return prefix + std::to_string(kept->positions_[row]); };
  return table;
}

}  // namespace portent
