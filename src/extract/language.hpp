#pragma once

#include <span>

#include "extract/clauses.hpp"

namespace portent {

/// Whether a tagged passage has English words, and at least as many as words that are neither English nor names.
bool is_english(const Passage& passage, std::span<const Features> features);

}  // namespace portent
