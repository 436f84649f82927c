#include "happenings/lemma.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "ontology/name_key.hpp"
#include "ontology/nouns.hpp"
#include "ontology/verbs.hpp"

namespace portent {

std::string lemma_of(std::string_view word, bool is_verb) {
  if (!std::ranges::all_of(word, absl::ascii_isascii)) {
    const std::string plain = name_key(word);
    return plain.empty() ? std::string(word) : plain;
  }
  const Noun* noun = is_verb ? nullptr : find_noun(word);
  if (noun == nullptr) {
    // In Title Case, verbs are often read as something else.
    std::string lemma = verb_lemma(word);
    return find_verb(lemma).traits != 0 || !verb_rules(lemma).empty() || is_verb ? lemma : std::string(word);
  }
  for (const auto& [plural, singular] :
       {std::pair<std::string_view, std::string_view>{"s", ""}, {"ies", "y"}, {"es", ""}, {"men", "man"}}) {
    if (!word.ends_with(plural)) continue;
    std::string lemma = absl::StrCat(word.substr(0, word.size() - plural.size()), singular);
    if (find_noun(lemma) == noun) return lemma;
  }
  return std::string(word);
}

Inflection inflection_of(std::string_view word, std::string_view lemma) {
  if (word.ends_with("ing")) return Inflection::Ing;
  if (word == lemma) return Inflection::None;
  return word.ends_with('s') ? Inflection::S : Inflection::Ed;
}

}  // namespace portent
