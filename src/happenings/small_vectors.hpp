#pragma once

#include <array>
#include <cstdint>
#include <span>

// The arithmetic of word vectors and cue nets. It is in whole numbers, so every machine gets the same.

namespace portent {

/// Of length 127.
using WordVector = std::array<std::int8_t, 64>;
using CueRow = std::array<std::int16_t, 32>;

struct WeightedVector {
  const WordVector* vector;
  std::int16_t weight;
};

float cosine(const WordVector& a, const WordVector& b);

/// The direction of the weighted sum.
WordVector blend(std::span<const WeightedVector> vectors);

/// `table` has a power of two of slots, each the upper half of a cue's hash and then its row. Row 0 is for other cues.
CueRow sum_rows(std::span<const std::uint32_t> cues, std::span<const std::uint32_t> table, const CueRow* rows);

}  // namespace portent
