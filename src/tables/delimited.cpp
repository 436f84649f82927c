#include <absl/strings/str_cat.h>
#include <arrow/buffer.h>
#include <arrow/csv/reader.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "files/arrow_check.hpp"
#include "tables/column_names.hpp"
#include "tables/dialect.hpp"
#include "tables/formats.hpp"

namespace portent {
namespace {

// A row must fit in a block.
constexpr std::int32_t kBlockBytes = 1 << 20;

arrow::Result<std::shared_ptr<arrow::Table>> parse(const Dialect& dialect, const std::vector<std::size_t>& wanted) {
  auto read = arrow::csv::ReadOptions::Defaults();
  auto parse = arrow::csv::ParseOptions::Defaults();
  auto convert = arrow::csv::ConvertOptions::Defaults();
  read.block_size = kBlockBytes;
  read.use_threads = thread_count() > 1 && dialect.body.size() > kBlockBytes;
  // Columns go by number, as a header may repeat a name.
  for (std::size_t i = 0; i < dialect.header.size(); ++i) read.column_names.push_back(std::to_string(i));
  for (const std::size_t i : wanted) convert.include_columns.push_back(std::to_string(i));
  parse.delimiter = dialect.delimiter;
  parse.newlines_in_values = dialect.body.find('"') != std::string_view::npos;
  convert.default_column_type = arrow::utf8();
  convert.check_utf8 = false;
  const auto input = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(dialect.body));
  ARROW_ASSIGN_OR_RAISE(const auto reader,
                        arrow::csv::TableReader::Make(arrow::io::default_io_context(), input, read, parse, convert));
  return reader->Read();
}

void refuse_long_lines(const Bytes& text) {
  for (std::size_t at = 0; at + kBlockBytes <= text.view.size(); at += kBlockBytes / 2) {
    if (text.view.substr(at, kBlockBytes).find_first_of("\r\n") == std::string_view::npos) {
      throw Error(absl::StrCat(text.name, ":", line_at(text.view, at),
                               ": the row is longer than the limit of 1 MiB. Portent reads headlines, not articles."));
    }
  }
}

}  // namespace

Table read_delimited(const Bytes& text, const TableOptions& options) {
  refuse_long_lines(text);
  Dialect dialect = find_dialect(text, options);
  std::vector<std::size_t> wanted;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < dialect.header.size(); ++i) {
    if (!is_among(dialect.header[i], options.wanted)) continue;
    wanted.push_back(i);
    names.push_back(dialect.header[i]);
  }

  Table table{.name = text.name};
  Bytes body = text;
  if (!wanted.empty() && !dialect.body.empty()) {
    arrow::Result<std::shared_ptr<arrow::Table>> parsed;
    if (quotes_are_sound(dialect)) parsed = parse(dialect, wanted);
    std::vector<Skipped> skipped;
    if (!parsed.ok()) {
      body = own_bytes(text.name, mend_rows(dialect, text.name, skipped));
      dialect.body = body.view;
      parsed = parse(dialect, wanted);
    }
    table = table_from_arrow(text.name, check(parsed, text.name));
    table.skipped = std::move(skipped);
  }
  table.columns = std::move(names);
  table.all_columns = dialect.header;
  table.delimiter = dialect.delimiter;
  table.header_place = absl::StrCat(text.name, ":", dialect.header_line);
  const auto line_of = [body, dialect, lines = std::make_shared<std::vector<RowLine>>()](std::size_t row) {
    if (lines->empty()) *lines = row_lines(dialect);
    return lines->at(row);
  };
  table.locate = [line_of, name = text.name](std::size_t row) { return absl::StrCat(name, ":", line_of(row).line); };
  table.is_blank = [line_of](std::size_t row) { return line_of(row).blank; };
  return table;
}

}  // namespace portent
