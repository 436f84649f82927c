#include "tables/header.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <optional>

#include "tables/column_names.hpp"
#include "tables/content.hpp"
#include "tables/times.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxTitleRows = 30;

bool is_dated(const TextRow& row) { return std::ranges::any_of(row.cells, is_date); }

std::size_t filled_cells(const TextRow& row) {
  return std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
}

/// pandas writes a row for each level of its columns' names, and then a row with only the name of the index.
/// A level that is the same for all columns, such as a lone ticker, is dropped.
std::optional<TableHeader> stacked_header(std::span<const TextRow> top) {
  const std::size_t data = std::ranges::find_if(top, is_dated) - top.begin();
  if (data < 3 || data == top.size()) return std::nullopt;
  const TextRow& index = top[data - 1];
  if (filled_cells(index) != 1 || !is_among(index.cells[0], usual_names("time"))) return std::nullopt;
  const std::size_t width = top[data - 2].cells.size();
  const auto is_level = [&](const TextRow& row) { return row.cells.size() == width && filled_cells(row) + 1 >= width; };
  std::size_t first = data - 1;
  while (first > 0 && is_level(top[first - 1])) --first;
  if (width < 2 || first + 3 > data) return std::nullopt;

  TableHeader header{std::vector<std::string>(width), top[first].line, data, {PTRDIFF_MAX, true, 0, false, width}};
  for (const TextRow& level : top.subspan(first, data - 1 - first)) {
    const auto names = std::span(level.cells).subspan(1);
    if (std::ranges::adjacent_find(names, std::not_equal_to()) == names.end()) continue;
    for (std::size_t i = 1; i < width; ++i)
      absl::StrAppend(&header.names[i], header.names[i].empty() ? "" : ".", level.cells[i]);
  }
  if (header.names[1].empty()) header.names = top[first].cells;
  header.names[0] = index.cells[0];
  return header;
}

}  // namespace

TableHeader find_header(std::span<const TextRow> top, const std::vector<std::string>& known) {
  TableHeader best = stacked_header(top).value_or(TableHeader{});
  for (std::size_t i = 0; i < std::min(kMaxTitleRows + 1, top.size()); ++i) {
    const TextRow& row = top[i];
    if (filled_cells(row) == 0) continue;
    const bool dated = is_dated(row);
    const auto names =
        dated ? 0 : std::ranges::count_if(row.cells, [&](const std::string& cell) { return is_among(cell, known); });
    const auto data = std::ranges::find_if(top.subspan(i + 1), is_dated);
    const std::size_t width = row.cells.size();
    const bool heads_data = !dated && data != top.subspan(i + 1).end() && data->cells.size() == width &&
                            filled_cells(row) >= std::max<std::size_t>(2, width - 1);
    const decltype(TableHeader::merit) merit{names, heads_data, -static_cast<std::ptrdiff_t>(row.line), dated, width};
    if (merit > best.merit) best = {row.cells, row.line, i + 1, merit};
    if (names >= 2) break;
  }
  for (std::string& name : best.names) absl::StripAsciiWhitespace(&name);
  return best;
}

void refuse_dated_header(const TableHeader& header, const std::string& file) {
  const std::vector<std::string>& cells = header.names;
  const auto time = std::ranges::find_if(cells, is_date);
  if (time == cells.end()) return;
  if (cells.size() == 1)
    throw NotData(absl::StrCat(file, ":", header.line, ": there is a date, but no header and no other column."));
  std::vector<std::string> names;
  for (std::size_t i = 1; i <= cells.size(); ++i) names.push_back(absl::StrCat("c", i));
  const auto words = [&](const std::string& cell) { return &cell == &*time ? -1 : std::ranges::count(cell, ' '); };
  names[std::ranges::max_element(cells, {}, words) - cells.begin()] = "text";
  names[time - cells.begin()] = "time";
  throw Error(absl::StrCat(file, ":", header.line, ": the file has no header. Name its columns, as in --columns ",
                           absl::StrJoin(names, ","), "."));
}

}  // namespace portent
