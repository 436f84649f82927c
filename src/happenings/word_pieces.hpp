#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace portent {

/// A line of data/happenings/pieces.txt: a word, or with "##" before it the rest of one.
using PieceId = std::uint16_t;

std::optional<PieceId> find_piece(std::string_view piece);

/// A lower-case word in BERT's WordPiece: marks stand alone, and the rest is cut greedily from the left.
std::vector<PieceId> split_into_pieces(std::string_view word);

}  // namespace portent
