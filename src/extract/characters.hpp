#pragma once

#include <unicode/utf8.h>

#include <string_view>

namespace portent {

struct Character {
  UChar32 code;
  std::size_t bytes;
};

/// The first character of UTF-8 `text`, which is not empty; U+FFFD for bytes that are not UTF-8.
inline Character first_character(std::string_view text) {
  Character first{};
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
  U8_NEXT_OR_FFFD(text.data(), first.bytes, text.size(), first.code);
  return first;
}

}  // namespace portent
