#include "tables/numbers.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/text.hpp"

namespace portent {
namespace {

/// The decimal mark that this cell proves, or 0.
char shown_mark(std::string_view cell) {
  const std::size_t last = cell.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const char mark = cell[last];
  const std::size_t first = cell.find_first_of(".,");
  if (first != last && cell[first] == mark) return mark == '.' ? ',' : '.';
  const std::string_view after = cell.substr(last + 1);
  const auto decimals = std::ranges::find_if_not(after, absl::ascii_isdigit) - after.begin();
  const auto whole = std::ranges::count_if(cell.substr(0, last), absl::ascii_isdigit);
  if (decimals == 0) return 0;
  return first != last || decimals != 3 || whole > 3 || cell.starts_with('0') ? mark : '\0';
}

}  // namespace

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 10> kWords{"", "-", "–", ".", "na", "n/a", "#n/a", "nan", "null", "none"};
  cell = absl::StripAsciiWhitespace(cell);
  if (cell.size() > 4 || (!cell.empty() && absl::ascii_isdigit(cell[0]))) return false;
  return std::ranges::any_of(kWords, [&](std::string_view word) { return absl::EqualsIgnoreCase(cell, word); });
}

std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  double value = 0;
  if (decimal_mark == '.' && absl::SimpleAtod(cell, &value) && std::isfinite(value)) return value;
  const bool comma = decimal_mark == ',';
  std::string text = absl::StrReplaceAll(plain_forms(cell), {{comma ? "." : ",", ""},
                                                             {comma ? "," : ".", "."},
                                                             {" ", ""},
                                                             {"'", ""},
                                                             {"’", ""},
                                                             {"$", ""},
                                                             {"€", ""},
                                                             {"£", ""},
                                                             {"%", ""},
                                                             {"−", "-"}});
  if (text.starts_with('(') && text.ends_with(')')) text = "-" + text.substr(1, text.size() - 2);
  const std::size_t suffix =
      text.empty() ? std::string_view::npos : std::string_view("kmb").find(absl::ascii_tolower(text.back()));
  if (suffix != std::string_view::npos) text.replace(text.size() - 1, 1, "e" + std::to_string(3 * (suffix + 1)));
  return absl::SimpleAtod(text, &value) && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_ungrouped_number(std::string_view cell) {
  return parse_number(cell, absl::StrContains(cell, ',') ? ',' : '.');
}

std::string exact_text(double number) {
  std::array<char, 400> digits;
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr};
}

char find_decimal_mark(const Table& table, std::size_t column, bool are_whole) {
  bool has_comma = false;
  bool has_dot = false;
  for (const Batch& batch : table.batches) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const std::string_view cell = batch.columns[column][row];
      const char mark = shown_mark(cell);
      if (mark != 0 && parse_number(cell, mark)) return mark;
      has_comma = has_comma || absl::StrContains(cell, ',');
      has_dot = has_dot || absl::StrContains(cell, '.');
    }
  }
  return (table.delimiter == ';' || are_whole) && has_dot && !has_comma ? ',' : '.';
}

}  // namespace portent
