#include "tables/arrow_tables.hpp"

#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/c/bridge.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>

#include <array>
#include <deque>
#include <numeric>

#include "core/parallel.hpp"
#include "core/zone.hpp"
#include "files/arrow_check.hpp"
#include "tables/column_names.hpp"
#include "tables/numbers.hpp"

namespace portent {
namespace {

constexpr std::int64_t kBatchRows = 1 << 16;

bool is_zoned(const arrow::DataType& type) {
  return type.id() == arrow::Type::TIMESTAMP && !static_cast<const arrow::TimestampType&>(type).timezone().empty();
}

bool is_time(const arrow::DataType& type) {
  return type.id() == arrow::Type::TIMESTAMP || type.id() == arrow::Type::DATE32 || type.id() == arrow::Type::DATE64;
}

std::vector<Seconds> seconds_of(const arrow::Array& times) {
  std::int64_t per_second = 1000;
  if (times.type_id() == arrow::Type::TIMESTAMP) {
    constexpr std::array kPerSecond{1, 1000, 1'000'000, 1'000'000'000};
    per_second = kPerSecond.at(static_cast<const arrow::TimestampType&>(*times.type()).unit());
  }
  constexpr Seconds kYear10000 = 253'402'300'800;
  std::vector<Seconds> seconds(times.length(), kNoTime);
  for (std::int64_t row = 0; row < times.length(); ++row) {
    if (times.IsNull(row)) continue;
    const Seconds time = times.type_id() == arrow::Type::DATE32
                             ? times.data()->GetValues<std::int32_t>(1)[row] * kDay
                             : floor_div(times.data()->GetValues<std::int64_t>(1)[row], per_second);
    if (time > -kYear10000 && time < kYear10000) seconds[row] = time;
  }
  return seconds;
}

/// Arrow's own cast would write 1.3316295e+12, which looks like a number that a spreadsheet has rounded.
std::shared_ptr<arrow::Array> reals_as_text(const arrow::Array& array, const std::string& name) {
  const auto reals = check(arrow::compute::Cast(array, arrow::float64()), name);
  arrow::StringBuilder text;
  for (const std::optional<double> real : static_cast<const arrow::DoubleArray&>(*reals))
    check(text.Append(real ? exact_text(*real) : ""), name);
  return check(text.Finish(), name);
}

std::shared_ptr<arrow::Array> as_text(std::shared_ptr<arrow::Array> array, const std::string& name) {
  if (array->type_id() == arrow::Type::DICTIONARY) {
    // Arrow cannot pick from the string views that Polars uses, so the values become text first.
    const auto& labels = static_cast<const arrow::DictionaryArray&>(*array);
    return check(arrow::compute::Take(*as_text(labels.dictionary(), name), *labels.indices()), name);
  }
  if (arrow::is_floating(array->type_id())) return reals_as_text(*array, name);
  if (is_zoned(*array->type())) {
    array = check(array->View(arrow::timestamp(static_cast<const arrow::TimestampType&>(*array->type()).unit())), name);
  }
  return array->type_id() == arrow::Type::STRING ? array : check(arrow::compute::Cast(*array, arrow::utf8()), name);
}

/// The columns that pass `keep`, with structs opened into dotted names as in JSON.
std::shared_ptr<arrow::Table> flat_columns(std::shared_ptr<arrow::Table> columns, const std::string& name,
                                           const std::function<bool(const arrow::Field&)>& keep) {
  for (int level = 0; level < 3; ++level) columns = check(columns->Flatten(), name);
  std::vector<int> kept;
  for (int i = 0; i < columns->num_columns(); ++i) {
    if (!arrow::is_nested(columns->field(i)->type()->id()) && keep(*columns->field(i))) kept.push_back(i);
  }
  return check(columns->SelectColumns(kept), name);
}

/// Columns that have no text, such as pictures, are not shown.
Table preview_of(const std::shared_ptr<arrow::Table>& columns, const std::string& name, const TableOptions& options) {
  const auto has_text = [](const arrow::Field& field) {
    const arrow::DataType* type = field.type().get();
    if (type->id() == arrow::Type::DICTIONARY)
      type = static_cast<const arrow::DictionaryType*>(type)->value_type().get();
    return arrow::is_numeric(type->id()) || arrow::is_string(type->id()) || arrow::is_temporal(type->id()) ||
           arrow::is_decimal(type->id()) || type->id() == arrow::Type::STRING_VIEW;
  };
  return table_from_arrow(name, flat_columns(columns->Slice(0, kPreviewRows), name, has_text), options.keeps_times);
}

std::unique_ptr<parquet::arrow::FileReader> open_parquet(const Bytes& bytes) {
  const auto file = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes.view));
  return check(parquet::arrow::OpenFile(file, arrow::default_memory_pool()), bytes.name);
}

std::shared_ptr<arrow::Table> first_rows(parquet::arrow::FileReader& reader, const std::string& name) {
  reader.set_batch_size(kPreviewRows);
  const auto batches = check(reader.GetRecordBatchReader(), name);
  const auto first = check(batches->Next(), name);
  return check(first ? arrow::Table::FromRecordBatches({first}) : arrow::Table::MakeEmpty(batches->schema()), name);
}

}  // namespace

Table table_from_arrow(const std::string& name, const std::shared_ptr<arrow::Table>& columns, bool keeps_times,
                       std::size_t rows_before) {
  Table table{.name = name, .columns = columns->ColumnNames(), .header_place = name};
  for (const auto& field : columns->fields()) {
    if (is_zoned(*field->type())) table.utc_columns.push_back(field->name());
  }
  arrow::TableBatchReader reader(columns);
  reader.set_chunksize(kBatchRows);
  const auto batches = check(reader.ToRecordBatches(), name);
  struct Kept {
    arrow::ArrayVector texts;
    std::deque<std::vector<Seconds>> times;
  };
  const auto kept = std::make_shared<std::vector<Kept>>(batches.size());
  for (const auto& batch : batches)
    table.batches.push_back({table.rows(), static_cast<std::size_t>(batch->num_rows())});
  parallel_each(batches.size(), [&](std::size_t i) {
    for (const auto& array : batches[i]->columns()) {
      Cells& cells = table.batches[i].columns.emplace_back();
      if (keeps_times && is_time(*array->type())) {
        static const std::vector<std::int32_t> no_text(kBatchRows + 1);
        cells = {no_text.data(), "", (*kept)[i].times.emplace_back(seconds_of(*array)).data()};
      } else {
        const auto& text = static_cast<const arrow::StringArray&>(*(*kept)[i].texts.emplace_back(as_text(array, name)));
        cells = {text.raw_value_offsets(), reinterpret_cast<const char*>(text.raw_data())};
      }
    }
  });
  table.memory = kept;
  table.locate = [name, rows_before](std::size_t row) {
    return name + ", row " + std::to_string(rows_before + row + 1);
  };
  return table;
}

Table read_parquet(const Bytes& bytes, const TableOptions& options, std::optional<std::pair<int, int>> row_groups) {
  // The preview is of the file's first rows, so that every part of the file loads the same columns.
  const std::vector<std::string> wanted =
      options.all_wanted([&] { return preview_of(first_rows(*open_parquet(bytes), bytes.name), bytes.name, options); });
  const auto reader = open_parquet(bytes);
  reader->set_use_threads(thread_count() > 1);
  const parquet::SchemaDescriptor& schema = *reader->manifest().descr;
  std::vector<std::string> names;
  std::vector<int> columns;
  for (int i = 0; i < schema.num_columns(); ++i) {
    if (is_among(names.emplace_back(schema.Column(i)->path()->ToDotString()), wanted)) columns.push_back(i);
  }
  const auto [first, end] = row_groups.value_or(std::pair(0, reader->num_row_groups()));
  std::vector<int> groups(end - first);
  std::iota(groups.begin(), groups.end(), first);
  std::size_t rows_before = 0;
  for (int group = 0; group < first; ++group)
    rows_before += reader->parquet_reader()->metadata()->RowGroup(group)->num_rows();
  const auto read = flat_columns(check(reader->ReadRowGroups(groups, columns), bytes.name), bytes.name,
                                 [](const arrow::Field&) { return true; });
  Table table = table_from_arrow(bytes.name, read, options.keeps_times, rows_before);
  table.all_columns = std::move(names);
  return table;
}

Table read_stream(const Source& source, const TableOptions& options) {
  const auto reader = check(arrow::ImportRecordBatchReader(source.stream), source.name);
  const auto all =
      flat_columns(check(reader->ToTable(), source.name), source.name, [](const arrow::Field&) { return true; });
  const std::vector<std::string> wanted = options.all_wanted([&] { return preview_of(all, source.name, options); });
  const auto is_wanted = [&](const arrow::Field& field) { return is_among(field.name(), wanted); };
  Table table = table_from_arrow(source.name, flat_columns(all, source.name, is_wanted), options.keeps_times);
  table.all_columns = all->ColumnNames();
  return table;
}

}  // namespace portent
