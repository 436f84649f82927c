#include "extract/mode.hpp"

#include <absl/strings/match.h>

#include "extract/word_list.hpp"

namespace portent {
namespace {

/// Whether a question mark ends the verb's own stretch of text; "X wins: what next?" asks nothing about winning.
bool is_asked(const Reading& reading, std::size_t verb) {
  for (std::size_t i = verb + 1; i < reading.tokens.size(); ++i) {
    const char mark = reading.text[reading.tokens[i].begin];
    if (mark == '?') return true;
    const bool dash = mark == '-' && reading.tokens[i - 1].end != reading.tokens[i].begin;
    if (dash || absl::StrContains(".!:;,'\"(", mark)) {
      if (reading.word(i) != "'s") return false;
    }
  }
  return false;
}

}  // namespace

Mode guarded_mode(const Reading& reading, std::size_t verb, Mode guess) {
  static const WordList negations("extract/negations.txt");
  static const WordList modals("extract/modals.txt");
  if (guess != Mode::Happened) return guess;
  for (std::size_t i = verb; i-- > 0;) {
    const Token& token = reading.tokens[i];
    const std::string_view word = reading.word(i);
    if (negations.contains(word) && !absl::EqualsIgnoreCase(reading.word(i + 1), "only")) return Mode::Denied;
    const bool nominal = token.tag == Tag::ProperNoun || token.tag == Tag::Noun;  // "Theresa May", "his will"
    if (!nominal && modals.contains(word)) return Mode::Possible;
    if (token.tag != Tag::Auxiliary && token.tag != Tag::Adverb) break;
  }
  return is_asked(reading, verb) ? Mode::Possible : guess;
}

}  // namespace portent
