#include "tables/parquet_file.hpp"

#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>
#include <parquet/file_reader.h>

#include <algorithm>
#include <mutex>

#include "files/arrow_check.hpp"
#include "files/output_file.hpp"
#include "tables/frame_arrow.hpp"

namespace portent {
namespace {

/// Lets Parquet write to an OutputFile.
class Stream : public arrow::io::OutputStream {
 public:
  Stream(const std::filesystem::path& path, bool durable) : file(path, durable) {}

  arrow::Status Write(const void* data, std::int64_t size) override {
    try {
      file.write({static_cast<const char*>(data), static_cast<std::size_t>(size)});
    } catch (const Error& error) {
      failure = error.what();
      return arrow::Status::IOError(failure);
    }
    position_ += size;
    return arrow::Status::OK();
  }
  arrow::Result<std::int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

  OutputFile file;
  std::string failure;

 private:
  using OutputStream::Write;
  std::int64_t position_ = 0;
};

class ParquetSink : public FrameSink {
 public:
  ParquetSink(const std::filesystem::path& path, std::size_t group_rows, bool durable)
      : name_(path),
        stream_(std::make_shared<Stream>(path, durable)),
        group_rows_(static_cast<std::int64_t>(group_rows)) {}

  std::function<void()> prepare(Frame frame) override {
    return [this, batch = to_arrow(std::move(frame), false)] {
      if (!writer_) {
        const auto properties = parquet::WriterProperties::Builder()
                                    .compression(arrow::Compression::SNAPPY)
                                    ->max_row_group_length(group_rows_)
                                    ->disable_statistics()
                                    ->build();
        auto opened =
            parquet::arrow::FileWriter::Open(*batch->schema(), arrow::default_memory_pool(), stream_, properties);
        check_written(opened.status());
        writer_ = std::move(opened).ValueUnsafe();
      }
      check_written(writer_->WriteRecordBatch(*batch));
    };
  }

  void finish() override {
    check_written(writer_->Close());
    stream_->file.commit();
  }

 private:
  void check_written(const arrow::Status& status) const {
    if (!stream_->failure.empty()) throw Error(stream_->failure);
    check(status, name_);
  }

  std::string name_;
  std::shared_ptr<Stream> stream_;
  std::int64_t group_rows_;
  std::unique_ptr<parquet::arrow::FileWriter> writer_;
};

}  // namespace

std::unique_ptr<FrameSink> open_parquet_output(const std::filesystem::path& path, std::size_t group_rows,
                                               bool durable) {
  return std::make_unique<ParquetSink>(path, group_rows, durable);
}

/// The file is opened at once, so that it outlives its replacement; its footer is read when first needed.
struct ParquetFile::Open {
  std::string name;
  std::shared_ptr<arrow::io::MemoryMappedFile> file;
  std::mutex mutex;
  std::shared_ptr<parquet::FileMetaData> metadata;
  std::vector<std::size_t> group_starts{0};

  std::unique_ptr<parquet::arrow::FileReader> reader() {
    const std::scoped_lock lock(mutex);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.Open(file, parquet::default_reader_properties(), metadata), name);
    if (!metadata) {
      metadata = builder.raw_reader()->metadata();
      for (int i = 0; i < metadata->num_row_groups(); ++i)
        group_starts.push_back(group_starts.back() + metadata->RowGroup(i)->num_rows());
    }
    parquet::ArrowReaderProperties properties;
    properties.set_pre_buffer(false);
    return check(builder.properties(properties)->Build(), name);
  }
};

ParquetFile::ParquetFile(const std::filesystem::path& path) : open_(std::make_shared<Open>()) {
  open_->name = path;
  open_->file = check(arrow::io::MemoryMappedFile::Open(path, arrow::io::FileMode::READ), path);
}

const std::vector<std::size_t>& ParquetFile::group_starts() const {
  open_->reader();
  return open_->group_starts;
}

Frame ParquetFile::read(std::size_t first, std::size_t last, const std::vector<std::string>& columns) const {
  const auto reader = open_->reader();
  const std::vector<std::size_t>& starts = open_->group_starts;
  if (first > last || last > starts.back()) throw Error(open_->name + ": rows are missing. Run the study again.");
  std::vector<int> groups;
  for (auto i = std::ranges::upper_bound(starts, first) - starts.begin() - 1; starts[i] < last; ++i)
    groups.push_back(static_cast<int>(i));
  const parquet::SchemaDescriptor& schema = *open_->metadata->schema();
  std::vector<int> wanted;
  for (int i = 0; i < schema.num_columns(); ++i) {
    if (columns.empty() || std::ranges::find(columns, schema.Column(i)->name()) != columns.end()) wanted.push_back(i);
  }
  const auto table = check(reader->ReadRowGroups(groups, wanted), open_->name);
  const std::size_t skipped = groups.empty() ? 0 : first - starts[groups[0]];
  return from_arrow(*table->Slice(static_cast<std::int64_t>(skipped), static_cast<std::int64_t>(last - first)),
                    open_->name);
}

}  // namespace portent
