#pragma once

#include <string>
#include <string_view>

namespace portent {

/// What the spellings of one name share: lower case, with no accents, stops, apostrophes or leading "the", and
/// single spaces for other punctuation. "The U.S." gives "us", and "São Tomé" gives "sao tome".
std::string name_key(std::string_view name);

/// "Georgia (U.S. state)" gives "Georgia".
std::string_view without_qualifier(std::string_view name);

/// What follows the last space.
inline std::string_view last_word(std::string_view words) { return words.substr(words.rfind(' ') + 1); }
inline std::string_view first_word(std::string_view words) { return words.substr(0, words.find(' ')); }
inline bool is_one_word(std::string_view words) { return words.find(' ') == std::string_view::npos; }

/// "SoccerPlayer" gives "soccer player".
std::string class_words(std::string_view class_name);

/// "de villiers" gives "De Villiers". Words that have a capital anywhere stay as they are.
std::string capitalised(std::string words);

}  // namespace portent
