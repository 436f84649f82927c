#include "extract/mode.hpp"

#include <absl/strings/match.h>

#include "extract/network.hpp"
#include "extract/word_list.hpp"

namespace portent {
namespace {

/// Whether a question mark ends the verb's own stretch of text; "X wins: what next?" asks nothing about winning.
bool is_asked(const Reading& reading, std::size_t verb) {
  for (std::size_t i = verb + 1; i < std::min(reading.tokens.size(), verb + kMaxPassage); ++i) {
    const char mark = reading.text[reading.tokens[i].begin];
    if (mark == '?') return true;
    const bool dash = mark == '-' && reading.tokens[i - 1].end != reading.tokens[i].begin;
    const bool stop = absl::StrContains(".!:;,'\"(", mark) && reading.tokens[i].tag == Tag::Punctuation;
    if (dash || stop) return false;
  }
  return false;
}

/// By the auxiliaries and adverbs before the verb.
Mode helped_mode(const Reading& reading, std::size_t verb) {
  static const WordList negations("extract/negations.txt");
  static const WordList modals("extract/modals.txt");
  for (std::size_t i = verb; i-- > 0;) {
    const Token& token = reading.tokens[i];
    const std::string_view word = reading.word(i);
    if (negations.contains(word) && !absl::EqualsIgnoreCase(reading.word(i + 1), "only")) return Mode::Denied;
    const bool nominal = token.tag == Tag::ProperNoun || token.tag == Tag::Noun;  // "Theresa May", "his will"
    if (!nominal && modals.contains(word)) return Mode::Possible;
    if (token.tag != Tag::Auxiliary && token.tag != Tag::Adverb) break;
  }
  return Mode::Happened;
}

/// By the word that brings in the clause: "denies (that)", "fears", "if".
Mode introduced_mode(const Reading& reading, std::size_t start) {
  static const WordList denials("extract/denials.txt");
  static const WordList doubts("extract/doubts.txt");
  for (std::size_t i = start; i-- > 0;) {
    const Tag tag = reading.tokens[i].tag;
    const std::string_view word = reading.word(i);
    if (tag == Tag::Determiner || absl::EqualsIgnoreCase(word, "that")) continue;
    if (i == 0 && tag != Tag::Conjunction) break;  // "Disputed ballot annulled"
    if (tag == Tag::Verb && denials.contains(word)) return Mode::Denied;
    return tag != Tag::ProperNoun && doubts.contains(word) ? Mode::Possible : Mode::Happened;
  }
  return Mode::Happened;
}

}  // namespace

Mode guarded_mode(const Reading& reading, const Clause& clause) {
  Mode mode = clause.mode;
  if (mode == Mode::Happened) mode = helped_mode(reading, clause.verb);
  if (mode == Mode::Happened && clause.start() < clause.verb) mode = introduced_mode(reading, clause.start());
  return mode == Mode::Happened && is_asked(reading, clause.verb) ? Mode::Possible : mode;
}

}  // namespace portent
