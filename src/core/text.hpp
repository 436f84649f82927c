#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace portent {

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 post", "1,200 posts".
std::string counted(std::uint64_t number, std::string_view noun);

/// Users' text made safe for a terminal: control characters become spaces.
std::string printable(std::string_view text);

/// Unicode's NFC: an é is one character, however it was typed.
std::string composed(std::string_view text);
/// A name that is the same however its é was typed, and whether or not its spaces may break.
std::string usual_spelling(std::string_view name);
/// Unicode's NFKC: full-width digits and no-break spaces also become the ordinary ones.
std::string plain_forms(std::string_view text);

/// The text as one word that can be pasted into a shell.
std::string shell_word(std::string_view text);

/// The start of a user's text, in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace portent
