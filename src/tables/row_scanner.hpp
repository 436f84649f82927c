#pragma once

#include <string_view>

#include "files/bytes.hpp"
#include "tables/worksheet.hpp"

namespace portent {

constexpr std::size_t kMaxRowBytes = 1 << 20;

/// Splits delimited text whose quotes may not pair up, where the reader of Arrow would swallow rows. A stray quote is
/// text.
class RowScanner {
 public:
  /// `width` is that of the header, or 0 where it is not known yet.
  RowScanner(Bytes text, char delimiter, std::size_t width = 0, std::size_t first_line = 1);

  /// Null at the end. Throws for a row past the limit.
  TextRow* next();
  /// A scanner for what is left, once the width is known.
  RowScanner under_header(std::size_t width) const { return {text_, delimiter_, width, next_line_}; }
  std::string_view rest() const { return text_.view; }
  /// Whether every quote in what is left means what RFC 4180 says.
  bool has_no_stray_quote() const;

 private:
  bool ends_cell(char c) const { return c == delimiter_ || c == '\n' || c == '\r'; }
  std::size_t quoted_end(std::size_t open, std::size_t cells_before) const;
  bool spans_whole_rows(std::size_t open, std::size_t end, std::size_t cells_before) const;

  Bytes text_;
  char delimiter_;
  std::size_t width_;
  std::size_t next_line_;
  TextRow row_;
};

}  // namespace portent
