#pragma once

#include <span>

#include "extract/weights.hpp"

namespace portent {

/// The most tokens that the network reads at once.
inline constexpr std::size_t kMaxPassage = 96;

/// Runs the two-layer bidirectional LSTM over a passage, and writes one Scores a token.
void score_tokens(std::span<const Features> passage, std::span<Scores> scores);

/// Writes the log-odds that token `from` has each token of the passage as its `link`.
void score_links(std::span<const Scores> passage, std::size_t from, ArgumentLink link, std::span<float> odds);

}  // namespace portent
