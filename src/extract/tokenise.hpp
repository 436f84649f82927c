#pragma once

#include <string_view>
#include <vector>

#include "extract/reading.hpp"

namespace portent {

/// Splits cleaned text into untagged words, numbers and marks. Hyphens, "'s" and "n't" are tokens of their own;
/// "U.S.", "O'Neill", "AT&T", "re-elected" and "2,500.75" stay whole.
void tokenise(std::string_view text, std::vector<Token>& tokens);

}  // namespace portent
