#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace portent {

/// One piece of a word, with what Portent knows of that word. Each mark is a row of a table, and all are added up.
struct EncoderToken {
  std::uint16_t piece;
  std::array<std::uint8_t, 7> marks;
};

constexpr std::size_t kMostTokens = 64;
constexpr std::size_t kMarkRows = 128;

/// Up to kMostTokens, and at least one.
using Passage = std::vector<EncoderToken>;

/// The log-odds, against neither, that a post reports an event and that it follows one up.
using ReportOdds = std::array<float, 2>;

/// Runs the six-layer BERT of data/happenings/reader.bin, in 8 bits, on one thread. It takes about a millisecond for a
/// passage, and several together share the reading of its weights. No result depends on the others.
std::vector<ReportOdds> encode(std::span<const Passage> passages);

}  // namespace portent
