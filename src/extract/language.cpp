#include "extract/language.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "extract/word_list.hpp"

namespace portent {

bool is_english(const Passage& passage, std::span<const Features> features) {
  static const WordList name_particles("extract/name_particles.txt");
  int english = 0, against = 0;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Token& token = passage.token(i);
    const std::string_view word = passage.reading.word(passage.in_post(i));
    const bool named = token.name != NameKind::None;
    const bool hyphenated = i > 0 && passage.token(i - 1).end == token.begin;
    // The tagger takes much foreign text for names, so a word must also look like part of one.
    if (named && (!absl::ascii_islower(word[0]) || hyphenated || name_particles.contains(word))) continue;
    if (token.tag == Tag::Punctuation || absl::ascii_isdigit(word[0])) continue;
    switch (weights().language[find_word(features[i].word)]) {
      case Language::English:
        ++english;
        break;
      case Language::Foreign:
        against += 3;
        break;
      case Language::Neutral:
        against += absl::ascii_islower(word[0]) && word.size() > 3;
        break;
      case Language::Unknown:
        against += std::ranges::all_of(word, absl::ascii_isascii) ? 1 : 3;
    }
  }
  return english > 0 && english >= against;
}

}  // namespace portent
