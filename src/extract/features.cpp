#include "extract/features.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace portent {
namespace {

enum class Form : std::uint8_t { Lower, Capitalised, Upper, Mixed, Number, Code, Mark, Count };

/// A capital says much in sentence case, and little in the others.
enum class Style : std::uint8_t { Sentence, Title, Upper, Lower };

/// FNV-1a, which unlike Abseil's hash is the same in every process, as a stored table needs.
std::uint32_t hash_of(std::string_view word) {
  std::uint32_t hash = 2166136261U;
  for (const char byte : word) {
    hash = (hash ^ static_cast<std::uint8_t>(absl::ascii_isdigit(byte) ? '0' : absl::ascii_tolower(byte))) * 16777619U;
  }
  return std::max(hash, 1U);
}

std::uint16_t tail_of(std::string_view word, std::size_t bytes) {
  return (hash_of(word.substr(word.size() - std::min(bytes, word.size()))) >> 8) % kAffixes;
}

Form form_of(std::string_view word) {
  int upper = 0, lower = 0, digits = 0;
  for (const char byte : word) {
    upper += absl::ascii_isupper(byte);
    lower += absl::ascii_islower(byte);
    digits += absl::ascii_isdigit(byte);
  }
  if (digits > 0) return upper + lower > 0 ? Form::Code : Form::Number;
  if (upper + lower == 0) return Form::Mark;
  if (lower == 0) return Form::Upper;
  // An accented first letter nearly always starts a name.
  if (!absl::ascii_isascii(word[0]) || (upper == 1 && absl::ascii_isupper(word[0]))) return Form::Capitalised;
  return upper == 0 ? Form::Lower : Form::Mixed;
}

}  // namespace

void describe_tokens(const Reading& reading, std::vector<Features>& features) {
  features.clear();
  int lower = 0, long_lower = 0, capitalised = 0, upper = 0;
  for (std::size_t i = 0; i < reading.tokens.size(); ++i) {
    const std::string_view word = reading.word(i);
    const Form form = form_of(word);
    lower += form == Form::Lower;
    long_lower += form == Form::Lower && word.size() > 3;
    capitalised += form == Form::Capitalised || form == Form::Mixed;
    upper += form == Form::Upper;
    features.push_back({hash_of(word), tail_of(word, 3), tail_of(word, 2), static_cast<std::uint8_t>(form)});
  }
  Style style = long_lower * 8 <= capitalised && lower < capitalised ? Style::Title : Style::Sentence;
  if (capitalised + upper == 0) style = Style::Lower;
  if (upper > 3 * (capitalised + lower)) style = Style::Upper;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const int attached = i > 0 && reading.tokens[i - 1].end == reading.tokens[i].begin;
    features[i].shape += static_cast<int>(Form::Count) * (2 * static_cast<int>(style) + attached);
  }
}

}  // namespace portent
