#include "tables/dialect.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <tuple>

#include "core/error.hpp"
#include "tables/cell_text.hpp"
#include "tables/column_names.hpp"
#include "tables/times.hpp"

namespace portent {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMaxTitleRows = 30;
constexpr std::size_t kMaxHeaderBytes = 1 << 20;
constexpr std::string_view kDelimiters = ",\t;|";

bool ends_cell(char c, char delimiter) { return c == delimiter || c == '\n' || c == '\r'; }

/// Just past the quote that closes the cell opening at `open`; kNowhere if the first lone quote is not at a cell's end.
std::size_t quoted_end(std::string_view text, std::size_t open, char delimiter) {
  for (std::size_t at = text.find('"', open + 1); at != kNowhere; at = text.find('"', at + 2)) {
    if (at + 1 == text.size() || ends_cell(text[at + 1], delimiter)) return at + 1;
    if (text[at + 1] != '"') break;
  }
  return kNowhere;
}

/// Walks rows that may be broken.
struct Rows {
  std::string_view rest;
  char delimiter;
  std::size_t next_line = 1;
  std::size_t line = 0;
  std::vector<std::string> cells;

  bool blank() const { return cells.size() == 1 && cells[0].empty(); }

  bool next() {
    if (rest.empty()) return false;
    cells.clear();
    line = next_line++;
    for (bool more = true; more;) {
      const std::size_t open = rest.find_first_not_of(' ');
      std::size_t end = open != kNowhere && rest[open] == '"' ? quoted_end(rest, open, delimiter) : kNowhere;
      if (end != kNowhere) {
        cells.push_back(absl::StrReplaceAll(rest.substr(open + 1, end - open - 2), {{"\"\"", "\""}}));
        next_line += std::ranges::count(cells.back(), '\n');
      } else {
        end = std::ranges::find_if(rest, [&](char c) { return ends_cell(c, delimiter); }) - rest.begin();
        cells.emplace_back(rest.substr(0, end));
      }
      rest.remove_prefix(end);
      more = rest.starts_with(delimiter);
      rest.remove_prefix(std::min<std::size_t>(rest.size(), rest.starts_with("\r\n") ? 2 : 1));
    }
    return true;
  }
};

/// A first row with a date in it is data. Suggests names for its columns.
void refuse_missing_header(const Dialect& dialect, const std::string& name) {
  const std::vector<std::string>& cells = dialect.header;
  const auto time = std::ranges::find_if(cells, is_date);
  if (time == cells.end()) return;
  std::vector<std::string> names;
  for (std::size_t i = 1; i <= cells.size(); ++i) names.push_back(absl::StrCat("c", i));
  const auto words = [&](const std::string& cell) { return &cell == &*time ? -1 : std::ranges::count(cell, ' '); };
  names[std::ranges::max_element(cells, {}, words) - cells.begin()] = "text";
  names[time - cells.begin()] = "time";
  throw Error(absl::StrCat(name, ":", dialect.header_line,
                           ": the file has no header. Name its columns, as in --columns ", absl::StrJoin(names, ","),
                           "."));
}

Dialect without_header(std::string_view text, const std::vector<std::string>& header) {
  const auto fitting_rows = [&](char delimiter) {
    Rows rows{text.substr(0, kMaxHeaderBytes), delimiter};
    int fitting = 0;
    for (std::size_t i = 0; i < kMaxTitleRows && rows.next(); ++i) {
      fitting += (rows.cells.size() == header.size() ? 1 : 0) + (std::ranges::any_of(rows.cells, is_date) ? 2 : 0);
    }
    return fitting;
  };
  return {.delimiter = *std::ranges::max_element(kDelimiters, {}, fitting_rows), .header = header, .body = text};
}

}  // namespace

Dialect find_dialect(const Bytes& text, const TableOptions& options) {
  if (!options.header.empty()) return without_header(text.view, options.header);
  const std::string_view start = text.view.substr(0, kMaxHeaderBytes);
  Dialect best;
  // Known names count most; failing those, the first row, split by the delimiter that leaves a date, or most cells.
  std::tuple<std::ptrdiff_t, std::ptrdiff_t, bool, std::size_t> best_merit{-1, 0, false, 0};
  for (const char delimiter : kDelimiters) {
    Rows rows{start, delimiter};
    for (std::size_t i = 0; i < kMaxTitleRows && rows.next(); ++i) {
      if (rows.blank()) continue;
      const auto known = std::ranges::count_if(rows.cells, [&](const auto& c) { return is_among(c, options.wanted); });
      const bool dated = std::ranges::any_of(rows.cells, is_date);
      const decltype(best_merit) merit{dated ? 0 : known, -static_cast<std::ptrdiff_t>(rows.line), dated,
                                       rows.cells.size()};
      if (merit > best_merit) {
        best_merit = merit;
        best = {delimiter, rows.cells, rows.line, text.view.substr(start.size() - rows.rest.size()), rows.next_line};
      }
      if (known >= 2 && !dated) break;
    }
  }
  refuse_missing_header(best, text.name);
  for (std::string& name : best.header) absl::StripAsciiWhitespace(&name);
  return best;
}

bool quotes_are_sound(const Dialect& dialect) {
  const std::string_view body = dialect.body;
  for (std::size_t at = body.find('"'); at != kNowhere; at = body.find('"', at + 1)) {
    if (at > 1 && body[at - 1] == ' ' && body[at - 2] == dialect.delimiter) return false;
    if (at > 0 && !ends_cell(body[at - 1], dialect.delimiter)) continue;
    at = quoted_end(body, at, dialect.delimiter);
    if (at == kNowhere) return false;
  }
  return true;
}

std::string mend_rows(const Dialect& dialect, const std::string& name, std::vector<Skipped>& skipped) {
  const std::size_t width = dialect.header.size();
  const bool ends_in_text = is_among(dialect.header.back(), usual_names("text"));
  const std::string_view delimiter(&dialect.delimiter, 1);
  std::string mended;
  for (Rows rows{dialect.body, dialect.delimiter, dialect.body_line}; rows.next();) {
    std::vector<std::string>& cells = rows.cells;
    while (!cells.empty() && absl::StripAsciiWhitespace(cells.back()).empty()) cells.pop_back();
    if (cells.size() > width && ends_in_text) {
      cells[width - 1] = absl::StrJoin(cells.begin() + width - 1, cells.end(), delimiter);
    } else if (cells.size() > width) {
      skipped.push_back({absl::StrCat(name, ":", rows.line),
                         absl::StrCat("the row has ", cells.size(), " cells and the header ", width,
                                      ". Put quotes round text that holds the delimiter.")});
      cells.clear();
    }
    if (cells.empty()) {
      mended.append(rows.next_line - rows.line, '\n');
      continue;
    }
    cells.resize(width);
    for (const std::string& cell : cells) {
      absl::StrAppend(&mended, "\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"", delimiter);
    }
    mended.back() = '\n';
  }
  return mended;
}

std::vector<RowLine> row_lines(const Dialect& dialect) {
  std::vector<RowLine> lines;
  Rows rows{dialect.body, dialect.delimiter, dialect.body_line};
  for (std::string_view before = rows.rest; rows.next(); before = rows.rest) {
    if (before.starts_with('\n') || before.starts_with('\r')) continue;
    lines.push_back(
        {rows.line, std::ranges::all_of(rows.cells, [](const std::string& cell) { return bare_cell(cell).empty(); })});
  }
  return lines;
}

}  // namespace portent
