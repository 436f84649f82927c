#pragma once

#include <cstdint>
#include <vector>

#include "extract/reading.hpp"

namespace portent {

inline constexpr std::size_t kAffixes = 4096;
inline constexpr std::size_t kShapes = 64;

/// All that the network is told of a token.
struct Features {
  std::uint32_t word;    ///< A hash, never 0, of the word in lower case with every digit as "0".
  std::uint16_t suffix;  ///< Its last three bytes, hashed to below kAffixes.
  std::uint16_t ending;  ///< Its last two, likewise.
  std::uint8_t shape;    ///< Its capitals and digits, those of the post, and whether a space comes before it.
};

void describe_tokens(const Reading& reading, std::vector<Features>& features);

}  // namespace portent
