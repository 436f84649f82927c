#include "happenings/word_scanner.hpp"

#include "happenings/lemma.hpp"
#include "happenings/word_space.hpp"
#include "meaning/noun_phrases.hpp"

namespace portent {

std::uint32_t WordScanner::number(Reference reference) {
  const auto [slot, is_new] = reference_ids_.try_emplace(reference, references_.size());
  if (is_new) references_.push_back(std::move(reference));
  return slot->second;
}

std::uint32_t WordScanner::country_reference(std::string_view demonym) {
  std::string_view country = country_of(demonym);
  if (country.empty() && demonym.ends_with('s')) country = country_of(demonym.substr(0, demonym.size() - 1));
  if (country.empty()) return 0;
  return number({std::string(country), TermKind::Name, lexicon_.class_id("Country"), 0, NameKind::Place});
}

WordScanner::Form WordScanner::form_of(std::string_view word, bool is_verb) {
  const auto [slot, is_new] = forms_[is_verb].try_emplace(word);
  if (is_new) {
    const std::string lemma = lemma_of(word, is_verb);
    slot->second = {lemmas_.id(lemma), word_hash(word), country_reference(word), inflection_of(word, lemma)};
  }
  return slot->second;
}

std::uint32_t WordScanner::noun_at(std::size_t token) {
  const Noun* noun = noun_ending_at(lexicon_, post_, token);
  if (noun == nullptr) return 0;
  const auto [slot, is_new] = noun_ids_.try_emplace(noun);
  if (is_new) slot->second = number(noun_reference(lexicon_, noun->name));
  return slot->second;
}

std::uint32_t WordScanner::scan(std::vector<IndexedWord>& words) {
  scan_names(lexicon_, post_);
  std::uint32_t hash = 0;
  auto name = post_.names.begin();
  for (std::size_t i = 0; i < std::min(post_.size(), kMostIndexedWords); ++i) {
    while (name != post_.names.end() && name->last < i) ++name;
    const Tag tag = post_.tag(i);
    const Form form = form_of(post_.word(i), tag == Tag::Verb || tag == Tag::Auxiliary);
    IndexedWord word{form.lemma, 0, tag, form.inflection, name != post_.names.end() && name->first <= i, false};
    const bool may_be_demonym = form.country != 0 || post_.reading.tokens[i].name == NameKind::Nationality;
    std::uint32_t country = may_be_demonym ? country_reference(post_.words(i - 1, i)) : 0;
    if (country == 0) country = form.country;
    if (word.in_name && name->last == i && (country == 0 || name->first + 1 < i)) {
      word.term = number(name_reference(post_, *name));
    } else if (country != 0) {
      word.term = country;
      word.is_demonym = true;
    } else if (!word.in_name && (tag == Tag::Noun || tag == Tag::ProperNoun)) {
      word.term = noun_at(i);
    }
    if (is_content(word)) hash = hash * 31 + form.hash;
    words.push_back(word);
  }
  return hash;
}

}  // namespace portent
