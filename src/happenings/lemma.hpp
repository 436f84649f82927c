#pragma once

#include <string>
#include <string_view>

#include "happenings/post_index.hpp"

namespace portent {

/// The dictionary form of a lower-case word, without accents.
std::string lemma_of(std::string_view word, bool is_verb = false);

Inflection inflection_of(std::string_view word, std::string_view lemma);

}  // namespace portent
