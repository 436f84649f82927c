#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ontology/event.hpp"

namespace portent {

/// A sketch of the leading post of an occurrence: its first words and the names in its event, hashed into 64 bits.
using StoryMark = std::uint64_t;

StoryMark story_mark(std::string_view text, const Term& subject, const Term& object);

/// Whether two occurrences share a name or have nearly the same headline. Wrong about one time in a thousand.
bool same_story(StoryMark a, StoryMark b);

/// Whether the two events name the same entity.
bool share_a_name(const Event& a, const Event& b);

}  // namespace portent
