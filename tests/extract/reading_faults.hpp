#pragma once

#include <unicode/unistr.h>

#include <algorithm>

#include "extract/reading.hpp"

namespace portent {

/// The first promise of reading.hpp that `reading` breaks, or "".
inline std::string_view first_fault(const Reading& reading) {
  std::string spaceless = reading.text, joined;
  std::erase(spaceless, ' ');
  std::uint32_t end = 0;
  for (std::size_t i = 0; i < reading.tokens.size(); ++i) {
    const Token& token = reading.tokens[i];
    if (token.begin < end || token.end <= token.begin || token.end > reading.text.size()) return "token out of order";
    if (token.starts_name && token.name == NameKind::None) return "start of no name";
    end = token.end;
    icu::UnicodeString::fromUTF8(reading.word(i)).toUTF8String(joined);
  }
  if (joined != spaceless) return "tokens are not the text in valid UTF-8";
  for (const Clause& clause : reading.clauses) {
    if (!clause.subject && !clause.object) return "clause without an argument";
    if (std::max({clause.verb, clause.particle.value_or(0), clause.preposition.value_or(0)}) >= reading.tokens.size()) {
      return "verb out of range";
    }
    if (clause.preposition && !clause.object) return "preposition without an object";
    for (const auto& phrase : {clause.subject, clause.object}) {
      if (!phrase) continue;
      if (phrase->first > phrase->head || phrase->head > phrase->last) return "head outside its phrase";
      if (phrase->last >= reading.tokens.size()) return "phrase out of range";
      if (phrase->first <= clause.verb && clause.verb <= phrase->last) return "verb inside its argument";
      if (std::ranges::count(reading.words(phrase->first, phrase->last), ' ') >= 7) return "phrase too long";
    }
  }
  return "";
}

}  // namespace portent
