#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace portent {

/// Whether a spreadsheet would run this cell as a formula. CSV output puts ' before such a cell.
bool looks_like_formula(std::string_view cell);

/// A cell without the spaces round it, and without the ' that guards a formula.
std::string_view bare_cell(std::string_view cell);

/// The text in a cell that an exporter wrapped: Python's b'...', or HTML. Nothing if it is plain.
std::optional<std::string> unwrap_text(std::string_view cell);

}  // namespace portent
