#include "happenings/matcher.hpp"

#include <absl/strings/str_cat.h>

#include <absl/strings/strip.h>
#include <algorithm>
#include <bit>

#include "core/parallel.hpp"
#include "happenings/lists.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/name_key.hpp"
#include "ontology/places.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

/// Of the mentions of places, the share that makes a country the archive's home.
constexpr double kShareOfHome = 0.3;
/// A server is asked for ever new words.
constexpr std::size_t kMostKept = 20'000;

Match find_in(const auto& matches, std::uint32_t key) {
  if (matches.empty()) return {};
  const auto found = matches.find(key);
  return found == matches.end() ? Match{} : found->second;
}

/// A dog is used much as a cat is, so a thing takes fewer related words than a happening does.
bool may_stand_for(SlotKind kind, RelatedWord word) {
  if (kind == SlotKind::Verb || kind == SlotKind::EventNoun) return true;
  if (kind == SlotKind::Noun || kind == SlotKind::Measure || kind == SlotKind::Word)
    return word.relation != Relation::Broader && word.closeness >= (word.relation == Relation::Near ? 5 : 2);
  return false;
}

/// The words that merge into a canonical verb, with the nouns that its phrasal wordings make, such as "layoff". With
/// an object, those that merge only before it.
std::span<const std::string_view> wordings_of(std::string_view verb, std::string_view object = {}) {
  static const auto wordings = [] {
    absl::flat_hash_map<std::pair<std::string_view, std::string_view>, std::vector<std::string_view>> all;
    for (const WordEntry& entry : word_entries()) {
      const std::string_view word = entry.text();
      if (is_listed(List::Fatal, word)) all[{"kill", kCasualties}].push_back(word);
      for (const VerbRule& rule : verb_rules(word)) {
        if (!rule.subject.wanted.empty()) continue;
        if (rule.object.wanted.empty()) all[{rule.verb, ""}].push_back(word);
        if (!rule.new_object.empty() || !rule.then.empty() || rule.swaps) continue;
        for (const std::string_view noun : rule.object.wanted.nouns) all[{rule.verb, noun}].push_back(word);
      }
      for (const std::string_view particle : {"down", "off", "out", "over", "up"}) {
        if (!word.ends_with(particle)) continue;
        for (const VerbRule& rule : verb_rules(absl::StrCat(absl::StripSuffix(word, particle), " ", particle)))
          all[{rule.verb, ""}].push_back(word);
      }
    }
    return all;
  }();
  const auto found = wordings.find({verb, object});
  return found == wordings.end() ? std::span<const std::string_view>() : found->second;
}

}  // namespace

Match Matcher::term(TermId id, const IndexedTerm& term) const {
  if (id == 0) return {};
  if (!classes.empty()) {
    if (!classes[term.type] && !(takes_famous && term.famous)) return {};
    return {is_named(term) ? Match::Member : Match::MemberNoun};
  }
  if (place != 0 && term.place == place) return {Match::Same};
  if (place != 0 &&
      (term.region == place || term.country == place || std::ranges::binary_search(countries, term.country)))
    return {term.place != 0 ? Match::Within : Match::Associated};
  return find_in(terms, id);
}

Match Matcher::word(const IndexedWord& word, const IndexedTerm& own_term) const {
  const Match by_term = term(word.term, own_term);
  if (by_term && word.is_demonym) return {Match::Demonym};
  Match by_lemma = find_in(lemmas, word.lemma);
  // The surname of someone else.
  if (by_lemma.kind == Match::LastWord &&
      (own_term.kind == TermKind::Entity || !is_one_word(index->text(own_term.name))))
    by_lemma = {};
  return by_lemma.strength() > by_term.strength() ? by_lemma : by_term;
}

Match Matcher::verb(TextId verb) const { return find_in(verbs, verb); }

Matchers::Matchers(const Knowledge& knowledge, const PostIndex& index)
    : knowledge_(knowledge), index_(index), rows_(index.text_count()) {
  parallel_ranges(rows_.size(), 1 << 15, [&](std::size_t first, std::size_t end) {
    for (TextId text = first; text < end; ++text) {
      rows_[text] = word_row(word_hash(index.text(text)));
    }
  });
  absl::flat_hash_map<TextId, std::size_t> mentions;
  std::size_t total = 0;
  for (TermId id = 0; id < index.terms().size(); ++id) {
    const IndexedTerm& term = index.terms()[id];
    if (term.country != 0 || term.place != 0) located_.push_back(id);
    if (term.country == 0 || term.place == 0) continue;
    mentions[term.country] += index.posts_with_term(id).size();
    total += index.posts_with_term(id).size();
  }
  const auto most = std::ranges::max_element(
      mentions, {}, [](const auto& country) { return std::pair(country.second, country.first); });
  if (most != mentions.end() && most->second >= kShareOfHome * total) home_ = most->first;
}

std::shared_ptr<const Matcher> Matchers::of(const EventSlot& slot) const {
  const std::string key = absl::StrCat(static_cast<int>(slot.kind), slot.role == SlotRole::Setting ? "@" : " ",
                                       slot.role == SlotRole::VerbPart ? "+" : " ", slot.term.name, "|", slot.lemma,
                                       "|", static_cast<int>(slot.term.kind),
                                       wordings_of(slot.term.name, slot.object).empty() ? "" : slot.object);
  std::shared_ptr<Kept> kept;
  {
    const std::scoped_lock lock(mutex_);
    if (kept_.size() == kMostKept) kept_.clear();
    std::shared_ptr<Kept>& entry = kept_[key];
    if (!entry) entry = std::make_shared<Kept>();
    kept = entry;
  }
  std::call_once(kept->made, [&] { kept->matcher = make(slot); });
  return {kept, &kept->matcher};
}

void Matchers::add_words(const EventSlot& slot, Matcher& matcher) const {
  const auto add = [](auto& matches, std::uint32_t key, Match match) {
    if (key != 0 && match.strength() > matches[key].strength()) matches[key] = match;
  };
  const auto add_terms = [&](std::string_view name, Match match) {
    for (auto [id, end] = index_.terms_named(name); id < end; ++id) add(matcher.terms, id, match);
  };
  const bool is_name = is_named(slot.term);
  const bool is_whole = !is_name || is_one_word(without_qualifier(slot.term.name));
  add(matcher.lemmas, index_.find_text(slot.lemma),
      {is_whole && slot.term.kind != TermKind::Entity ? Match::Same : Match::LastWord});
  if (slot.role == SlotRole::Verb || slot.role == SlotRole::VerbPart) {
    // Those that start with it follow it: "crash" covers "crash into".
    const std::string& verb = slot.term.name;
    for (TextId id = index_.find_text(verb); id != 0 && id < index_.text_count() && index_.text(id).starts_with(verb);
         ++id) {
      if (index_.text(id) == verb ||
          (!index_.posts_with_verb(id).empty() && verb_without_object(index_.text(id)) == verb))
        add(matcher.verbs, id, {Match::Merged});
    }
    for (const std::string_view word : slot.kind == SlotKind::LightVerb ? wordings_of("") : wordings_of(verb))
      add(matcher.lemmas, index_.find_text(word), {Match::Wording});
    if (!slot.object.empty()) {
      for (const std::string_view word : wordings_of(verb, slot.object))
        add(matcher.lemmas, index_.find_text(word), {Match::Wording});
    }
    if (slot.role == SlotRole::VerbPart) return;
  } else {
    add_terms(slot.term.name, {is_name ? Match::Same : Match::Merged});
  }

  // "Blows up" is "explode", and "blast" is "explosion", so each of these stands for the other.
  const auto add_other_part_of_speech = [&](std::string_view word, Match match) {
    if (slot.kind == SlotKind::Verb) add_terms(word, match);
    if (slot.kind == SlotKind::EventNoun) add(matcher.verbs, index_.find_text(word), match);
  };
  add_other_part_of_speech(slot.lemma, {Match::Related + static_cast<int>(Relation::Derived), 7});
  for (const RelatedWord related : word_entry(slot.lemma).related()) {
    if (!may_stand_for(slot.kind, related)) continue;
    const Match match{static_cast<std::uint8_t>(Match::Related + static_cast<int>(related.relation)),
                      static_cast<std::uint8_t>(related.closeness)};
    add(matcher.lemmas, index_.find_text(word_entry(related.row).text()), match);
    if (related.relation == Relation::Derived) add_other_part_of_speech(word_entry(related.row).text(), match);
  }
}

void Matchers::add_class(ClassId type, Matcher& matcher) const {
  const Lexicon& lexicon = knowledge_.lexicon();
  matcher.takes_famous = type == lexicon.celebrity;
  for (std::size_t other = 0; other < lexicon.base.class_count(); ++other)
    matcher.classes.push_back(lexicon.base.is_under(other, type));
}

void Matchers::add_place(const EventSlot& slot, Matcher& matcher) const {
  const Location location = *find_location(slot.term.name);
  matcher.place = index_.find_text(location.place);
  matcher.country = index_.find_text(location.country);
  if (!location.country.empty()) return;
  for (const TermId id : located_) {
    const IndexedTerm& term = index_.terms()[id];
    if (term.place != 0 && term.place == term.country &&
        find_location(index_.text(term.place))->continent == location.place)
      matcher.countries.push_back(term.country);
  }
  std::ranges::sort(matcher.countries);
  // An archive may name a continent's countries and never the continent.
  if (matcher.place == 0) matcher.place = -1;
}

Matcher Matchers::make(const EventSlot& slot) const {
  Matcher matcher{&index_};
  add_words(slot, matcher);
  if (slot.term.kind == TermKind::Class) add_class(slot.term.type, matcher);
  if (slot.kind == SlotKind::People) add_class(knowledge_.lexicon().person, matcher);
  if (slot.kind == SlotKind::Place) add_place(slot, matcher);

  // Marking bits first is much quicker than adding thousands of short lists to the bitmap.
  std::vector<std::uint64_t> bits(index_.size() / 64 + 1);
  const auto add = [&](std::span<const PostId> posts) {
    for (const PostId post : posts) bits[post / 64] |= std::uint64_t{1} << post % 64;
  };
  const auto add_term = [&](TermId id, bool is_sought) {
    matcher.sieve.set(Matcher::kSieve + id % Matcher::kSieve);
    if (is_sought) add(index_.posts_with_term(id));
  };
  for (const auto& [lemma, match] : matcher.lemmas) {
    matcher.sieve.set(lemma % Matcher::kSieve);
    add(index_.posts_with_lemma(lemma));
  }
  for (const auto& [verb, match] : matcher.verbs) add(index_.posts_with_verb(verb));
  for (const auto& [term, match] : matcher.terms) add_term(term, true);
  const auto add_if_matched = [&](TermId id) {
    const Match match = matcher.term(id, index_.terms()[id]);
    if (match) add_term(id, match.kind != Match::Associated || slot.role == SlotRole::Setting);
  };
  if (matcher.place != 0) std::ranges::for_each(located_, add_if_matched);
  for (TermId id = 0; !matcher.classes.empty() && id < index_.terms().size(); ++id) add_if_matched(id);
  std::vector<PostId> posts;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    for (std::uint64_t rest = bits[i]; rest != 0; rest &= rest - 1) posts.push_back(i * 64 + std::countr_zero(rest));
  }
  matcher.posts.addMany(posts.size(), posts.data());
  matcher.posts.shrinkToFit();
  return matcher;
}

}  // namespace portent
