#include "tables/row_scanner.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "core/error.hpp"

namespace portent {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

}  // namespace

RowScanner::RowScanner(Bytes text, char delimiter, std::size_t width, std::size_t first_line)
    : text_(std::move(text)), delimiter_(delimiter), width_(width), next_line_(first_line) {}

/// Most programs write tabs and bars with no quoting at all. So where the lines that open and close a supposed cell
/// each have the cells of a whole row, they are two rows. `cells_before` are those of the row that have been taken.
bool RowScanner::spans_whole_rows(std::size_t open, std::size_t end, std::size_t cells_before) const {
  if (width_ < 2 || delimiter_ == ',' || delimiter_ == ';') return false;
  const std::string_view text = text_.view;
  const std::size_t first_break = text.substr(0, end).find_first_of("\r\n", open);
  if (first_break == kNowhere) return false;
  const auto cells_between = [&](std::size_t first, std::size_t last) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(first, last - first), delimiter_));
  };
  const std::size_t last_line = text.find_last_of("\r\n", end - 1) + 1;
  return cells_before + cells_between(text.find_last_of("\r\n", open) + 1, first_break) >= width_ &&
         cells_between(last_line, text.find_first_of("\r\n", end)) >= width_ &&
         (width_ > 2 || text[last_line] != delimiter_);
}

/// Just past the quote that closes the cell opening at `open`; kNowhere if that quote is a stray.
std::size_t RowScanner::quoted_end(std::size_t open, std::size_t cells_before) const {
  const std::string_view text = text_.view;
  for (std::size_t at = text.find('"', open + 1); at != kNowhere; at = text.find('"', at + 2)) {
    if (at + 1 == text.size() || ends_cell(text[at + 1]))
      return spans_whole_rows(open, at + 1, cells_before) ? kNowhere : at + 1;
    if (text[at + 1] != '"') break;
  }
  return kNowhere;
}

TextRow* RowScanner::next() {
  std::string_view& rest = text_.view;
  if (rest.empty()) return nullptr;
  const std::size_t size_before = rest.size();
  std::vector<std::string>& cells = row_.cells;
  cells.clear();
  row_.line = next_line_++;
  for (bool more = true; more;) {
    const std::size_t open = rest.find_first_not_of(' ');
    std::size_t end = open != kNowhere && rest[open] == '"' ? quoted_end(open, cells.size()) : kNowhere;
    const bool is_quoted = end != kNowhere;
    if (!is_quoted) end = std::ranges::find_if(rest, [&](char c) { return ends_cell(c); }) - rest.begin();
    if (size_before - rest.size() + end > kMaxRowBytes) {
      throw Error(absl::StrCat(text_.name, ":", row_.line,
                               ": the row is longer than the limit of 1 MiB. Portent reads headlines, not articles."));
    }
    if (is_quoted) {
      cells.push_back(absl::StrReplaceAll(rest.substr(open + 1, end - open - 2), {{"\"\"", "\""}}));
      next_line_ += std::ranges::count(cells.back(), '\n');
    } else {
      cells.emplace_back(rest.substr(0, end));
    }
    rest.remove_prefix(end);
    more = rest.starts_with(delimiter_);
    rest.remove_prefix(std::min<std::size_t>(rest.size(), rest.starts_with("\r\n") ? 2 : 1));
  }
  return &row_;
}

bool RowScanner::has_no_stray_quote() const {
  const std::string_view text = text_.view;
  for (std::size_t at = text.find('"'); at != kNowhere; at = text.find('"', at + 1)) {
    if (at > 1 && text[at - 1] == ' ' && text[at - 2] == delimiter_) return false;
    if (at > 0 && !ends_cell(text[at - 1])) continue;
    const std::size_t end = quoted_end(at, 0);
    if (end == kNowhere || end - at > kMaxRowBytes) return false;
    at = end;
  }
  return true;
}

}  // namespace portent
