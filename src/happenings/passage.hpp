#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace portent {

/// One piece of a word, with what Portent knows of that word. Each mark is a row of a table, and all are added up.
struct EncoderToken {
  std::uint16_t piece;
  std::array<std::uint8_t, 8> marks;
};

constexpr std::size_t kMostTokens = 64;
constexpr std::size_t kMarkRows = 128;

/// An event's words and then a post's: up to kMostTokens, and at least one.
using Passage = std::vector<EncoderToken>;

/// The log-odds, against neither, that a post reports an event and that it follows one up.
using ReportOdds = std::array<float, 2>;

}  // namespace portent
