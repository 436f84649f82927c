#include <arrow/array.h>
#include <arrow/c/bridge.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>

#include <numeric>

#include "core/parallel.hpp"
#include "files/arrow_check.hpp"
#include "tables/column_names.hpp"
#include "tables/formats.hpp"

namespace portent {
namespace {

constexpr std::int64_t kBatchRows = 1 << 16;

bool is_zoned(const arrow::DataType& type) {
  return type.id() == arrow::Type::TIMESTAMP && !static_cast<const arrow::TimestampType&>(type).timezone().empty();
}

std::shared_ptr<arrow::Array> as_text(std::shared_ptr<arrow::Array> array, const std::string& name) {
  if (array->type_id() == arrow::Type::DICTIONARY) {
    // Arrow cannot pick from the string views that Polars uses, so the values become text first.
    const auto& labels = static_cast<const arrow::DictionaryArray&>(*array);
    return check(arrow::compute::Take(*as_text(labels.dictionary(), name), *labels.indices()), name);
  }
  if (is_zoned(*array->type())) {
    array = check(array->View(arrow::timestamp(static_cast<const arrow::TimestampType&>(*array->type()).unit())), name);
  }
  return array->type_id() == arrow::Type::STRING ? array : check(arrow::compute::Cast(*array, arrow::utf8()), name);
}

/// The wanted columns, with structs opened into dotted names as in JSON.
Table select_wanted(const std::string& name, std::shared_ptr<arrow::Table> columns, const TableOptions& options,
                    std::size_t rows_before = 0) {
  for (int level = 0; level < 3; ++level) columns = check(columns->Flatten(), name);
  std::vector<int> wanted;
  for (int i = 0; i < columns->num_columns(); ++i) {
    const arrow::Field& field = *columns->field(i);
    if (is_among(field.name(), options.wanted) && !arrow::is_nested(field.type()->id())) wanted.push_back(i);
  }
  Table table = table_from_arrow(name, check(columns->SelectColumns(wanted), name), rows_before);
  table.all_columns = columns->ColumnNames();
  return table;
}

}  // namespace

Table table_from_arrow(const std::string& name, const std::shared_ptr<arrow::Table>& columns, std::size_t rows_before) {
  Table table{.name = name, .columns = columns->ColumnNames(), .header_place = name};
  for (const auto& field : columns->fields()) {
    if (is_zoned(*field->type())) table.utc_columns.push_back(field->name());
  }
  arrow::TableBatchReader reader(columns);
  reader.set_chunksize(kBatchRows);
  const auto batches = check(reader.ToRecordBatches(), name);
  const auto texts = std::make_shared<std::vector<arrow::ArrayVector>>(batches.size());
  for (const auto& batch : batches)
    table.batches.push_back({table.rows(), static_cast<std::size_t>(batch->num_rows())});
  parallel_each(batches.size(), [&](std::size_t i) {
    for (const auto& array : batches[i]->columns()) {
      const auto& text = static_cast<const arrow::StringArray&>(*(*texts)[i].emplace_back(as_text(array, name)));
      table.batches[i].columns.push_back({text.raw_value_offsets(), reinterpret_cast<const char*>(text.raw_data())});
    }
  });
  table.memory = texts;
  table.locate = [name, rows_before](std::size_t row) {
    return name + ", row " + std::to_string(rows_before + row + 1);
  };
  return table;
}

Table read_parquet(const Bytes& bytes, const TableOptions& options, std::optional<std::pair<int, int>> row_groups) {
  const auto file = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes.view));
  const auto reader = check(parquet::arrow::OpenFile(file, arrow::default_memory_pool()), bytes.name);
  reader->set_use_threads(thread_count() > 1);
  const parquet::SchemaDescriptor& schema = *reader->manifest().descr;
  std::vector<std::string> names;
  std::vector<int> wanted;
  for (int i = 0; i < schema.num_columns(); ++i) {
    if (is_among(names.emplace_back(schema.Column(i)->path()->ToDotString()), options.wanted)) wanted.push_back(i);
  }
  const auto [first, end] = row_groups.value_or(std::pair(0, reader->num_row_groups()));
  std::vector<int> groups(end - first);
  std::iota(groups.begin(), groups.end(), first);
  std::size_t rows_before = 0;
  for (int group = 0; group < first; ++group)
    rows_before += reader->parquet_reader()->metadata()->RowGroup(group)->num_rows();
  Table table =
      select_wanted(bytes.name, check(reader->ReadRowGroups(groups, wanted), bytes.name), options, rows_before);
  table.all_columns = std::move(names);
  return table;
}

Table read_stream(const Source& source, const TableOptions& options) {
  const auto reader = check(arrow::ImportRecordBatchReader(source.stream), source.name);
  return select_wanted(source.name, check(reader->ToTable(), source.name), options);
}

}  // namespace portent
