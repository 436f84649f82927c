#include "ontology/name_key.hpp"

#include <absl/strings/ascii.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace portent {
namespace {

/// Folds case, drops accents, and turns punctuation beyond ASCII into spaces.
std::string folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString parts =
      icu::Normalizer2::getNFKDInstance(status)->normalize(icu::UnicodeString::fromUTF8(text).foldCase(), status);
  icu::UnicodeString kept;
  for (int i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) {
    const UChar32 c = parts.char32At(i);
    if (u_charType(c) == U_NON_SPACING_MARK || c == U'’' || c == U'‘') continue;
    kept.append(c < 128 || u_isalnum(c) ? c : ' ');
  }
  std::string result;
  return kept.toUTF8String(result);
}

bool is_ascii(char c) { return absl::ascii_isascii(c); }

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = std::ranges::all_of(name, is_ascii) ? std::string(name) : folded(name);
  std::size_t size = 0;
  for (const char c : key) {
    if (absl::ascii_isalnum(c) || !is_ascii(c)) {
      key[size++] = absl::ascii_tolower(c);
    } else if (c != '.' && c != '\'' && size > 0 && key[size - 1] != ' ') {
      key[size++] = ' ';
    }
  }
  key.resize(size > 0 && key[size - 1] == ' ' ? size - 1 : size);
  if (key.starts_with("the ")) key.erase(0, 4);
  return key;
}

std::string_view without_qualifier(std::string_view name) {
  return name.ends_with(')') ? name.substr(0, name.rfind(" (")) : name;
}

std::string class_words(std::string_view class_name) {
  std::string words;
  for (const char c : class_name) {
    if (absl::ascii_isupper(c) && !words.empty()) words += ' ';
    words += absl::ascii_tolower(c);
  }
  return words;
}

std::string capitalised(std::string words) {
  if (std::ranges::any_of(words, absl::ascii_isupper)) return words;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == 0 || words[i - 1] == ' ') words[i] = absl::ascii_toupper(words[i]);
  }
  return words;
}

}  // namespace portent
