#include "tables/delimited.hpp"

#include <absl/strings/str_cat.h>
#include <arrow/buffer.h>
#include <arrow/csv/reader.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "tables/arrow_tables.hpp"
#include "tables/cell_text.hpp"
#include "tables/row_scanner.hpp"
#include "tables/text_rows.hpp"
#include "tables/times.hpp"

namespace portent {
namespace {

std::vector<TextRow> top_rows(const Bytes& text, char delimiter) {
  RowScanner scanner({text.name, text.view.substr(0, kMaxRowBytes)}, delimiter);
  std::vector<TextRow> rows;
  for (const TextRow* row = nullptr; rows.size() < kTopRows && (row = scanner.next()) != nullptr;) rows.push_back(*row);
  return rows;
}

RowLayout find_layout(const Bytes& text, std::string_view delimiters, const TableOptions& options) {
  RowLayout best{text.name, {options.header}, delimiters[0]};
  for (const char delimiter : delimiters) {
    const std::vector<TextRow> top = top_rows(text, delimiter);
    TableHeader header = options.header.empty() ? find_header(top, options.wanted) : TableHeader{options.header};
    for (std::size_t i = 0; i < top.size() && !options.header.empty(); ++i) {
      std::get<0>(header.merit) +=
          (top[i].cells.size() == options.header.size() ? 1 : 0) + (std::ranges::any_of(top[i].cells, is_date) ? 2 : 0);
    }
    if (header.merit > best.header.merit) best = {text.name, std::move(header), delimiter};
  }
  if (options.header.empty()) refuse_dated_header(best.header, text.name);
  return best;
}

arrow::Result<std::shared_ptr<arrow::Table>> parse_strictly(std::string_view body, const RowLayout& layout,
                                                            const std::vector<std::size_t>& columns) {
  auto read = arrow::csv::ReadOptions::Defaults();
  auto parse = arrow::csv::ParseOptions::Defaults();
  auto convert = arrow::csv::ConvertOptions::Defaults();
  read.block_size = kMaxRowBytes;
  read.use_threads = thread_count() > 1 && body.size() > kMaxRowBytes;
  // Columns go by number, as a header may repeat a name.
  for (std::size_t i = 0; i < layout.header.names.size(); ++i) read.column_names.push_back(std::to_string(i));
  for (const std::size_t i : columns) convert.include_columns.push_back(std::to_string(i));
  parse.delimiter = layout.delimiter;
  parse.newlines_in_values = body.find('"') != std::string_view::npos;
  convert.default_column_type = arrow::utf8();
  convert.check_utf8 = false;
  const auto input = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(body));
  ARROW_ASSIGN_OR_RAISE(const auto reader,
                        arrow::csv::TableReader::Make(arrow::io::default_io_context(), input, read, parse, convert));
  return reader->Read();
}

/// Arrow does not say on which line a row was. They are counted only when a message needs one, and no further.
class RowPlaces {
 public:
  struct Place {
    std::size_t line;
    bool is_blank;  ///< It has delimiters, but every cell is empty.
  };

  explicit RowPlaces(RowScanner body) : body_(std::move(body)) {}

  Place operator[](std::size_t row) {
    while (places_.size() <= row && !body_.rest().empty()) {
      const bool is_empty_line = body_.rest().starts_with('\n') || body_.rest().starts_with('\r');
      const TextRow& next = *body_.next();
      const auto is_empty = [](const std::string& cell) { return bare_cell(cell).empty(); };
      if (!is_empty_line) places_.push_back({next.line, std::ranges::all_of(next.cells, is_empty)});
    }
    return places_.at(row);
  }

 private:
  RowScanner body_;
  std::vector<Place> places_;
};

}  // namespace

Table read_delimited(const Bytes& text, std::string_view delimiters, const TableOptions& options) {
  const RowLayout layout = find_layout(text, delimiters, options);
  RowScanner top(text, layout.delimiter);
  for (std::size_t row = 0; row < layout.header.first_data_row; ++row) top.next();
  const RowScanner body = top.under_header(layout.header.names.size());
  const auto rows = [&]() -> NextRow { return [scanner = body]() mutable { return scanner.next(); }; };
  const std::vector<std::size_t> columns = wanted_columns(layout, rows(), options);
  Table empty = table_from_rows(layout, [] { return nullptr; }, columns);
  if (columns.empty()) return empty;

  arrow::Result<std::shared_ptr<arrow::Table>> parsed;
  if (body.has_no_stray_quote()) parsed = parse_strictly(body.rest(), layout, columns);
  if (!parsed.ok()) return table_from_rows(layout, rows(), columns);

  Table cells = table_from_arrow(text.name, *parsed);
  Table table = std::move(empty);
  table.batches = std::move(cells.batches);
  table.memory = std::move(cells.memory);
  const auto places = std::make_shared<RowPlaces>(body);
  table.locate = [places, name = text.name](std::size_t row) { return absl::StrCat(name, ":", (*places)[row].line); };
  table.is_blank = [places](std::size_t row) { return (*places)[row].is_blank; };
  return table;
}

}  // namespace portent
