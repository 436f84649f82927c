#include "meaning/reference.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "meaning/noun_phrases.hpp"

namespace portent {
namespace {

using namespace trait;

Reference merged_noun(const Lexicon& lexicon, const Noun& noun) {
  const ClassId type = lexicon.class_id(noun.class_name);
  // Storms and attacks take too many verbs as figures of speech.
  const bool concrete = type != 0 && !lexicon.is_a(type, lexicon.event);
  return {std::string(noun.name), TermKind::Noun, type, noun.traits | kPresent | (concrete ? Traits{kConcrete} : 0)};
}

Reference named(std::string_view text, NameKind looks) {
  return {std::string(text), TermKind::Name, 0, kPresent | kConcrete, looks};
}

/// Whom "Apple shares" or "the Greek government" stands for.
std::optional<Reference> principal(const Lexicon& lexicon, const ScannedPost& post, std::size_t head,
                                   const Noun& proxy) {
  const std::size_t owner = head - (post.tag(head - 1) == Tag::Possessive ? 2 : 1);
  const bool of_state = !proxy.class_name.empty();
  for (const std::size_t first : {owner - 1, owner}) {
    const std::string_view country = country_of(post.words(first, owner));
    if (of_state && !country.empty()) return named(country, NameKind::Place);
  }
  const NameSpan* name = post.name_at(owner);
  if (name == nullptr) return std::nullopt;
  const std::optional<Entity> best = best_known(lexicon, post.words(name->first, name->last));
  const bool fits =
      !best ? !of_state && name->kind == NameKind::Organisation : lexicon.is_a(best->type, lexicon.place) == of_state;
  if (!fits) return std::nullopt;
  Reference reference = name_reference(post, *name);
  if (!of_state && !best) reference.type = lexicon.company;
  return reference;
}

Reference number(const ScannedPost& post, std::size_t head) {
  std::size_t first = head;
  while (post.tag(first - 1) == Tag::Number) --first;
  const std::string_view around = post.words(first - (first > 0), head);
  const bool money = std::ranges::any_of(std::array{"$", "£", "€"},
                                         [&](const char* sign) { return around.find(sign) != around.npos; });
  if (money) return {"money", TermKind::Noun, 0, kPresent | kListed | kAmount};
  return {std::string(post.word(head)), TermKind::Noun, 0,
          kPresent | kVague | (post.word(head).ends_with('%') ? kAmount : kCrowd)};
}

/// Whether a word that was read as a common noun is a name after all, as "Apple" at the start of a headline.
bool is_mistaken_name(const Lexicon& lexicon, const ScannedPost& post, std::size_t head, const Noun* noun) {
  const bool capitalised = absl::ascii_isupper(post.reading.word(head)[0]);
  if (noun == nullptr) return capitalised || is_household_name(lexicon, post.word(head));
  const Tag before = post.tag(head - 1);
  return capitalised && !(noun->traits & kListed) && before != Tag::Determiner && before != Tag::Adjective &&
         before != Tag::Noun && is_household_name(lexicon, post.word(head));
}

}  // namespace

Reference noun_reference(const Lexicon& lexicon, std::string_view words) {
  const Noun* noun = find_noun(words);
  const auto& corrected = lexicon.corrections.nouns;
  if (!corrected.empty()) {
    for (const std::string_view form :
         {words, words.substr(0, words.size() - words.ends_with('s')), noun ? noun->name : words}) {
      const auto found = corrected.find(form);
      if (found == corrected.end()) continue;
      const Noun* meant = find_noun(found->second.name);
      return {found->second.name, TermKind::Noun, found->second.type,
              kPresent | kListed | (meant != nullptr ? meant->traits & ~kVague : 0)};
    }
  }
  return noun != nullptr ? merged_noun(lexicon, *noun) : Reference{std::string(words), TermKind::Noun, 0, kPresent};
}

Reference name_reference(const ScannedPost& post, const NameSpan& name) {
  Reference reference = named(post.reading.words(name.first, name.last), name.kind);
  reference.type = name.role_class;
  reference.quoted = name.quoted;
  return reference;
}

Reference read_reference(const Lexicon& lexicon, const ScannedPost& post, std::size_t head) {
  const NameSpan* name = post.name_at(head);
  if (const NameSpan* next = name == nullptr ? post.name_at(head + 1) : nullptr; next && next->role_class != 0)
    name = next;
  if (name != nullptr) {
    // Named storms are too many to recur.
    const bool storm = name->role != nullptr && (name->role->traits & kHazard) && name->kind != NameKind::Place;
    return storm ? merged_noun(lexicon, *name->role) : name_reference(post, *name);
  }
  const std::string_view word = post.word(head);
  const Noun* noun = noun_ending_at(lexicon, post, head);
  const bool counts = post.tag(head) == Tag::Number || (noun != nullptr && (noun->traits & (kCrowd | kAmount)));
  if (counts && post.word(head + 1) == "of") {
    if (const auto counted = head_from(post, head + 2); counted && post.word(*counted + 1) != "of") {
      return read_reference(lexicon, post, *counted);
    }
  }
  if (post.tag(head) == Tag::Number) return number(post, head);
  if (post.tag(head) == Tag::Pronoun || post.tag(head) == Tag::Determiner || !absl::ascii_isalnum(word[0])) {
    return {std::string(word), TermKind::Noun, 0, kPresent | kVague | (word == "%" ? Traits{kAmount} : 0)};
  }
  if (noun != nullptr && (noun->traits & kProxy)) {
    if (auto owner = principal(lexicon, post, head, *noun)) return *std::move(owner);
  }
  if (const NameSpan* before = post.name_at(head - 1); before && noun && (noun->traits & kPrize)) {
    // "The Wimbledon title" is Wimbledon.
    Reference prize = name_reference(post, *before);
    const ClassId type = link_alone(lexicon, prize).type;
    if (lexicon.is_a(type, lexicon.class_id("Award")) || lexicon.is_a(type, lexicon.class_id("SportsEvent")))
      return prize;
  }
  if (head > 0 && absl::ascii_isupper(post.reading.word(head)[0]) &&
      is_household_name(lexicon, post.words(head - 1, head)) && post.word(head - 1) != "the") {
    return named(post.reading.words(head - 1, head), NameKind::None);
  }
  if (is_mistaken_name(lexicon, post, head, noun)) return named(post.reading.word(head), NameKind::None);
  if (post.tag(head - 1) == Tag::Noun && noun == find_noun(word) && merges_only_alone(word) &&
      !post.name_at(head - 1) && find_noun(post.words(head - 1, head)) == nullptr) {
    return {absl::StrCat(post.word(head - 1), " ", absl::StripSuffix(word, "s")), TermKind::Noun, 0, kPresent};
  }
  const bool compound = noun != nullptr && (lexicon.corrections.nouns.empty() || noun != find_noun(word));
  Reference reference = compound ? merged_noun(lexicon, *noun) : noun_reference(lexicon, word);
  // "3 billion euros" is an amount, where "the euro" is a currency.
  if (post.tag(head - 1) == Tag::Number && noun != nullptr && noun->class_name == "Currency") {
    return {"money", TermKind::Noun, 0, kPresent | kListed | kAmount};
  }
  return reference;
}

}  // namespace portent
