#pragma once

#include <span>
#include <tuple>

#include "tables/worksheet.hpp"

namespace portent {

/// The header is among this many rows at the top.
constexpr std::size_t kTopRows = 36;

struct TableHeader {
  std::vector<std::string> names;
  std::size_t line = 1;
  std::size_t first_data_row = 0;  ///< A position among the rows that were searched.
  /// Of two ways to split the rows into cells, the greater merit is the better.
  std::tuple<std::ptrdiff_t, bool, std::ptrdiff_t, bool, std::size_t> merit{-1, false, 0, false, 0};
};

/// Tells the header from the title lines above it, by the `known` names in it or else by the dated rows below it.
TableHeader find_header(std::span<const TextRow> top, const std::vector<std::string>& known);

/// Throws where the supposed header has a date in it, and suggests names for `--columns`.
void refuse_dated_header(const TableHeader& header, const std::string& file);

}  // namespace portent
