#pragma once

#include "happenings/description.hpp"

namespace portent {

/// What a user means by "a magnitude 7 earthquake hits Japan" or "a coup". Nothing if the words name no event.
/// Throws UsageError for a word that would change the event in a way that cannot be counted.
std::optional<Description> describe_words(const Knowledge& knowledge, std::string_view words);

}  // namespace portent
