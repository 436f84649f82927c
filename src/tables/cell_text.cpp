#include "tables/cell_text.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>

#include "files/bytes.hpp"
#include "tables/html.hpp"

namespace portent {

bool looks_like_formula(std::string_view cell) {
  double number = 0;
  return !cell.empty() && std::string_view("=+-@\t\r").find(cell.front()) != std::string_view::npos &&
         !absl::SimpleAtod(cell, &number);
}

std::string_view bare_cell(std::string_view cell) {
  do {
    cell = absl::StripAsciiWhitespace(cell);
  } while (absl::ConsumePrefix(&cell, "\u00a0") || absl::ConsumeSuffix(&cell, "\u00a0"));
  return cell.starts_with('\'') && looks_like_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::optional<std::string> unwrap_text(std::string_view cell) {
  // A headline that only mentions a tag keeps it.
  const bool is_document = cell.starts_with("<p>") || cell.starts_with("<p ") || cell.starts_with("<div");
  if (is_document && cell.ends_with('>')) return html_to_text(cell);
  if (cell.size() < 3 || cell[0] != 'b' || (cell[1] != '\'' && cell[1] != '"') || cell.back() != cell[1])
    return std::nullopt;
  std::string text;
  for (std::string_view rest = cell.substr(2, cell.size() - 3); !rest.empty();) {
    // One escape at a time, since C reads on past Python's two hex digits.
    const std::size_t length = rest.starts_with("\\x") ? 4 : rest.starts_with('\\') ? 2 : rest.find('\\');
    std::string piece;
    if (!absl::CUnescape(rest.substr(0, length), &piece)) return std::nullopt;
    text += piece;
    rest.remove_prefix(std::min(length, rest.size()));
  }
  return is_utf8(text) ? std::optional(text) : std::nullopt;
}

}  // namespace portent
