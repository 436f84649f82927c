#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.hpp"
#include "core/lists.hpp"

// What a user may have meant to type.
namespace portent {

/// The positions of the `count` names that are most like `text`; of those equally like it, the earlier.
std::vector<EventId> nearest_names(const Strings& names, std::string_view text, std::size_t count);

/// The text with its slips mended: first in one word at a time, and last in all. A slip is a word that the `known`
/// texts lack, though they have it with one letter added, dropped, changed or swapped. Earlier texts are likelier.
std::vector<std::string> respellings(std::string_view text, std::initializer_list<const Strings*> known);

}  // namespace portent
