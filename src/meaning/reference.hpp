#pragma once

#include <string>

#include "meaning/linker.hpp"
#include "meaning/names.hpp"

namespace portent {

/// The reference for a lower-case common noun, merged if it is known.
Reference noun_reference(const Lexicon& lexicon, std::string_view words);

Reference name_reference(const ScannedPost& post, const NameSpan& name);

/// What the phrase with this head refers to, without amounts and modifiers. A bare number has the trait kCrowd or,
/// if it is money or a share, kAmount.
Reference read_reference(const Lexicon& lexicon, const ScannedPost& post, std::size_t head);

}  // namespace portent
