#pragma once

#include "happenings/passage.hpp"

// The layout of data/happenings/reader.bin, which training/happenings/bert.py writes.

namespace portent::encoder {

constexpr std::size_t kWidth = 384;
constexpr std::size_t kInnerWidth = 4 * kWidth;
constexpr std::size_t kHeadWidth = 32;
/// The outputs whose weights lie together.
constexpr std::size_t kPanel = 64;

using Row = std::array<float, kWidth>;

template <std::size_t In, std::size_t Out>
struct Dense {
  /// By panel, four inputs, output and input, as a dot product of four bytes reads them.
  std::array<std::int8_t, In * Out> weights;
  std::array<float, Out> steps;
  std::array<float, Out> sums;  ///< Of an output's weights.
  std::array<float, Out> biases;
};

struct Norm {
  Row gains;
  Row biases;
};

struct Layer {
  Dense<kWidth, 3 * kWidth> queries_keys_values;
  Dense<kWidth, kWidth> mix;
  Norm after_attention;
  Dense<kWidth, kInnerWidth> widen;
  Dense<kInnerWidth, kWidth> narrow;
  Norm after_narrowing;
};

struct PieceVector {
  float step;
  std::array<std::int8_t, kWidth> values;
};

/// A PieceVector for each piece follows it.
struct EncoderWeights {
  std::array<Row, kMostTokens> positions;
  std::array<Row, kMarkRows> marks;
  Norm after_embedding;
  std::array<Layer, 6> layers;
  std::array<Row, 2> outcomes;
  ReportOdds outcome_biases;
};

}  // namespace portent::encoder
