#pragma once

#include <string>
#include <vector>

namespace portent {

/// A row of a delimited file or a worksheet, before it is known which row is the header.
struct TextRow {
  std::size_t line = 0;
  std::vector<std::string> cells;
};

struct Worksheet {
  std::string name;
  bool is_hidden = false;
  std::vector<TextRow> rows;  ///< Only those with a value, in order. Dates are in ISO 8601.
};

/// Fills the sheets of one workbook, within a limit: a few bytes of one can stand for billions of cells.
class WorkbookBuilder {
 public:
  explicit WorkbookBuilder(std::string file) : file_(std::move(file)) {}

  void add_sheet(std::string name, bool is_hidden) { sheets_.push_back({std::move(name), is_hidden}); }
  Worksheet& sheet();
  /// Lines count from 1 and columns from 0. Lines must come in order.
  void set(std::size_t line, std::size_t column, const std::string& value);
  /// A cell that is merged with those below it holds for each of their rows.
  void fill_down(std::size_t column, std::size_t first_line, std::size_t last_line);
  std::vector<Worksheet> finish() && { return std::move(sheets_); }

 private:
  void put(TextRow& row, std::size_t column, const std::string& value);

  std::string file_;
  std::vector<Worksheet> sheets_;
  std::size_t bytes_ = 0;
};

}  // namespace portent
