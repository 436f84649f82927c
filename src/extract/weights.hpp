#pragma once

#include <array>
#include <cstdint>

#include "extract/features.hpp"

namespace portent {

inline constexpr std::uint32_t kWeightsVersion = 1;
inline constexpr std::size_t kWords = 56'000;
inline constexpr std::size_t kWordSlots = 1 << 17;
inline constexpr std::size_t kEmbedding = 64;
inline constexpr std::size_t kHidden = 48;
inline constexpr std::size_t kPointerWidth = 48;
inline constexpr int kMaxDistance = 12;

/// Weights and activations are 16-bit fixed point, and embeddings 8-bit, with these values for 1.
inline constexpr int kOne = 2048;
inline constexpr int kEmbeddingOne = 32;

/// What one token may point at. A token that points at itself has no such partner.
enum class ArgumentLink : std::uint8_t { Subject, Object, Particle, Preposition, PhraseStart, Conjunct, Count };

/// What the vocabulary says of a word's language.
enum class Language : std::uint8_t { Unknown, Neutral, English, Foreign };

/// The network's output for one token: log-odds, and its two sides of a link.
struct Scores {
  std::array<float, 15> tag;
  std::array<float, 7> name;
  float starts_name;
  std::array<float, 3> mode;
  float no_predicate;  ///< Competes with the modes.
  float passive;
  float takes_clause;
  std::array<float, 3> unused;
  std::array<float, kPointerWidth> from;
  std::array<float, kPointerWidth> to;
};

/// Each output's weights for two neighbouring inputs lie side by side, as a pairwise multiply-add wants them.
template <std::size_t Inputs, std::size_t Outputs>
using Matrix = std::array<std::int16_t, Inputs * Outputs>;

/// One direction of an LSTM layer, with the gates in the order input, forget, candidate, output.
template <std::size_t Inputs>
struct Lstm {
  Matrix<Inputs, 4 * kHidden> input;
  Matrix<kHidden, 4 * kHidden> recurrent;
  std::array<float, 4 * kHidden> bias;
};

/// The layout of data/extract/tagger.bin, which training/extract/export.py writes, little-endian.
struct Weights {
  using Embedding = std::array<std::int8_t, kEmbedding>;
  static constexpr std::size_t kOutputs = sizeof(Scores) / sizeof(float);

  alignas(64) std::uint32_t version;
  alignas(64) std::array<std::uint32_t, kWordSlots> slot_hash;  ///< Linear probing; 0 is an empty slot.
  std::array<std::uint16_t, kWordSlots> slot_word;              ///< Word 0 stands for all unknown words.
  std::array<Language, kWords> language;
  std::array<Embedding, kWords> words;
  std::array<Embedding, kAffixes> affixes;
  std::array<Embedding, kShapes> shapes;
  std::array<Lstm<kEmbedding>, 2> lower;  ///< Forward, then backward.
  std::array<Lstm<2 * kHidden>, 2> upper;
  Matrix<2 * kHidden, kOutputs> output;
  std::array<float, kOutputs> output_bias;
  std::array<std::array<float, kPointerWidth>, 2 * kMaxDistance + 1> distances;
  std::array<std::array<float, kPointerWidth>, static_cast<std::size_t>(ArgumentLink::Count)> links;
};

const Weights& weights();

/// The vocabulary's row for a word's hash.
std::uint16_t find_word(std::uint32_t hash);

}  // namespace portent
