#include "tables/frame_arrow.hpp"

#include <arrow/array.h>
#include <arrow/buffer.h>
#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>

#include <cmath>

#include "files/arrow_check.hpp"

namespace portent {
namespace {

using Data = std::shared_ptr<arrow::ArrayData>;

/// A view that keeps its owner alive.
class SharedBuffer : public arrow::Buffer {
 public:
  SharedBuffer(const void* data, std::size_t size, std::shared_ptr<const void> owner)
      : Buffer(static_cast<const std::uint8_t*>(data), static_cast<std::int64_t>(size)), owner_(std::move(owner)) {}

 private:
  std::shared_ptr<const void> owner_;
};

template <class T>
Data fixed_width(const std::shared_ptr<arrow::DataType>& type, std::vector<T> values,
                 std::shared_ptr<arrow::Buffer> valid = nullptr) {
  const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
  return arrow::ArrayData::Make(
      type, static_cast<std::int64_t>(owner->size()),
      {std::move(valid), std::make_shared<SharedBuffer>(owner->data(), owner->size() * sizeof(T), owner)});
}

Data text(const std::shared_ptr<const Strings>& strings) {
  return arrow::ArrayData::Make(
      arrow::large_utf8(), static_cast<std::int64_t>(strings->size()),
      {nullptr,
       std::make_shared<SharedBuffer>(strings->starts.data(), strings->starts.size() * sizeof(std::int64_t), strings),
       std::make_shared<SharedBuffer>(strings->bytes.data(), strings->bytes.size(), strings)});
}

struct ToArrow {
  bool keep_labels;

  Data operator()(Integers& values) const { return fixed_width(arrow::int64(), std::move(values)); }
  Data operator()(Instants& values) const {
    return fixed_width(arrow::timestamp(arrow::TimeUnit::SECOND, "UTC"), std::move(values.seconds));
  }
  Data operator()(Strings& values) const { return text(std::make_shared<const Strings>(std::move(values))); }
  Data operator()(Reals& values) const {
    std::vector<std::uint8_t> valid(values.size() / 8 + 1);
    for (std::size_t i = 0; i < values.size(); ++i) valid[i / 8] |= (std::isnan(values[i]) ? 0 : 1) << (i % 8);
    return fixed_width(arrow::float64(), std::move(values), arrow::Buffer::FromVector(std::move(valid)));
  }
  Data operator()(Labels& values) const {
    if (!keep_labels) {
      Strings plain;
      for (const std::uint32_t id : values.ids) plain.push_back((*values.names)[id]);
      return (*this)(plain);
    }
    Data data = fixed_width(arrow::dictionary(arrow::int32(), arrow::large_utf8()), std::move(values.ids));
    data->dictionary = text(values.names);
    return data;
  }
};

template <class Array, class Values, class Get>
Values gather(const arrow::ChunkedArray& column, Get get) {
  Values values;
  for (const auto& chunk : column.chunks()) {
    for (std::int64_t i = 0; i < chunk->length(); ++i) values.push_back(get(static_cast<const Array&>(*chunk), i));
  }
  return values;
}

}  // namespace

std::shared_ptr<arrow::RecordBatch> to_arrow(Frame frame, bool keep_labels) {
  const auto rows = static_cast<std::int64_t>(frame.rows());
  arrow::FieldVector fields;
  std::vector<Data> arrays;
  for (Column& column : frame.columns) {
    arrays.push_back(std::visit(ToArrow{keep_labels}, column.values));
    fields.push_back(arrow::field(column.name, arrays.back()->type));
  }
  return arrow::RecordBatch::Make(arrow::schema(fields), rows, arrays);
}

Frame from_arrow(const arrow::Table& table, const std::string& name) {
  const auto view = [](const auto& array, std::int64_t i) { return array.GetView(i); };
  Frame frame;
  for (int i = 0; i < table.num_columns(); ++i) {
    const arrow::ChunkedArray& column = *table.column(i);
    const std::string& title = table.field(i)->name();
    switch (column.type()->id()) {
      case arrow::Type::INT64:
        frame.add(title, gather<arrow::Int64Array, Integers>(column, view));
        break;
      case arrow::Type::DOUBLE:
        frame.add(title, gather<arrow::DoubleArray, Reals>(column, [](const auto& array, std::int64_t row) {
                    return array.IsNull(row) ? NAN : array.Value(row);
                  }));
        break;
      case arrow::Type::TIMESTAMP:  // Parquet keeps seconds as milliseconds.
        frame.add(title, gather<arrow::TimestampArray, Instants>(
                             column, [](const auto& array, std::int64_t row) { return array.Value(row) / 1000; }));
        break;
      case arrow::Type::STRING:
        frame.add(title, gather<arrow::StringArray, Strings>(column, view));
        break;
      default:
        check(arrow::Status::Invalid("the column ", title, " has a type that Portent does not write."), name);
    }
  }
  return frame;
}

void export_frames(std::vector<Frame> frames, ArrowArrayStream* out) {
  arrow::RecordBatchVector batches;
  for (Frame& frame : frames) batches.push_back(to_arrow(std::move(frame), true));
  check(arrow::ExportRecordBatchReader(check(arrow::RecordBatchReader::Make(batches), "the result"), out),
        "the result");
}

}  // namespace portent
