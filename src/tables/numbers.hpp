#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tables/table.hpp"

namespace portent {

/// Whether the cell says that it has no value: empty, "-", "NA", "null" and the like.
bool is_missing(std::string_view cell);

/// Reads 1,200, 1 200, 1.2K or $17.50, where `decimal_mark` is '.' or ','.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);
/// For a number that never has its thousands grouped, such as a grade: a comma in it is its decimal mark.
std::optional<double> parse_ungrouped_number(std::string_view cell);

/// With all its digits, and no exponent: 1.3316295e+12 as "1331629500000".
std::string exact_text(double number);

/// The decimal mark of a column, from the first cell that shows it. Where none does, as with 1,200 or 1.200, the mark
/// before three digits groups thousands, unless it is a dot in a file that is not separated by semicolons and
/// the column may hold fractions.
char find_decimal_mark(const Table& table, std::size_t column, bool are_whole = false);

}  // namespace portent
