#pragma once

#include <span>

#include "extract/reading.hpp"
#include "extract/weights.hpp"

namespace portent {

/// A scored run of a post's tokens. Indices count from its start; those in a Phrase or a Clause, from the post's.
struct Passage {
  std::span<const Scores> scores;
  std::size_t offset;
  Reading& reading;

  Token& token(std::size_t index) const { return reading.tokens[offset + index]; }
  std::uint16_t in_post(std::size_t index) const { return static_cast<std::uint16_t>(offset + index); }
};

/// Gives each token its tag and its kind of name.
void tag_tokens(const Passage& passage);

/// Appends the clauses of a tagged passage to its reading.
void find_clauses(const Passage& passage);

}  // namespace portent
