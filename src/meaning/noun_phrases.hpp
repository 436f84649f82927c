#pragma once

#include <optional>

#include "meaning/scanned_post.hpp"
#include "ontology/lexicon.hpp"

namespace portent {

/// The head of the noun phrase that starts at token `first`.
std::optional<std::size_t> head_from(const ScannedPost& post, std::size_t first);

/// The noun that ends at token `last`, with the words before it where they make one ("prime minister"), and in the
/// sense that its owner gives it: a company's "president" is an executive.
const Noun* noun_ending_at(const Lexicon& lexicon, const ScannedPost& post, std::size_t last);

}  // namespace portent
