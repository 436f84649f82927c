#pragma once

#include <optional>
#include <string>

#include "chance/moves.hpp"

// A study keeps a series as posts, one for each move.
namespace portent {

/// "Dow falls 7.41%, from 108 to 100".
std::string move_text(const std::string& name, const Move& move);

/// The values before and after the move that such a text tells.
std::optional<std::pair<double, double>> values_in_move_text(std::string_view text);

}  // namespace portent
