#include "happenings/description.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "happenings/lemma.hpp"
#include "happenings/lists.hpp"
#include "happenings/word_space.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/name_key.hpp"
#include "ontology/nouns.hpp"
#include "ontology/places.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

SlotKind kind_of_noun(const Term& term, std::string_view lemma) {
  const Noun* noun = find_noun(term.name);
  const Traits traits = noun != nullptr ? noun->traits : 0;
  if (term.name == "person") return SlotKind::People;
  if (traits & trait::kMeasure) return SlotKind::Measure;
  const bool is_event =
      (traits & (trait::kHazard | trait::kViolence)) || (term.type == 0 && word_entry(lemma).names_event);
  return is_event ? SlotKind::EventNoun : SlotKind::Noun;
}

void add_verb(Description& description, const std::string& verb) {
  const std::vector<std::string_view> words = absl::StrSplit(verb, ' ', absl::SkipEmpty());
  if (words.empty()) return;
  const SlotKind kind = is_listed(List::Light, words[0]) ? SlotKind::LightVerb : SlotKind::Verb;
  description.slots.push_back({SlotRole::Verb, kind, {verb}, std::string(words[0])});
  for (const std::string_view word : std::span(words).subspan(1)) {
    if (!is_listed(List::Joins, word))
      description.slots.push_back({SlotRole::VerbPart, SlotKind::Word, {verb}, lemma_of(word)});
  }
}

}  // namespace

void add_slots(const Knowledge& knowledge, Description& description, SlotRole role, const Term& term,
               std::string_view lemma) {
  const Lexicon& lexicon = knowledge.lexicon();
  std::vector<EventSlot>& slots = description.slots;
  if (term.kind == TermKind::Absent) {
    if (!lemma.empty()) slots.push_back({role, SlotKind::Word, {}, std::string(lemma)});
    return;
  }
  const std::string words =
      absl::AsciiStrToLower(term.kind == TermKind::Class ? lexicon.label(term.type) : without_qualifier(term.name));
  const std::string head = lemma_of(last_word(words));
  if (term.kind == TermKind::Class) {
    const bool is_event = lexicon.is_a(term.type, lexicon.class_id("Attack")) ||
                          lexicon.is_a(term.type, lexicon.class_id("NaturalEvent"));
    slots.push_back({role, is_event ? SlotKind::EventNoun : SlotKind::Class, term, is_one_word(words) ? head : ""});
  } else if (is_named(term)) {
    const bool is_place = (term.type == 0 || lexicon.is_a(term.type, lexicon.place)) && find_location(term.name);
    const bool goes_by_last_word =
        is_one_word(words) || term.kind == TermKind::Name || lexicon.is_a(term.type, lexicon.person);
    slots.push_back({role, is_place ? SlotKind::Place : SlotKind::Name, term, goes_by_last_word ? head : ""});
  } else {
    const std::size_t compound = slots.size();
    slots.push_back({role, kind_of_noun(term, head), term, head});
    for (const std::string_view word : absl::StrSplit(words.substr(0, words.size() - last_word(words).size()), ' ')) {
      if (word.empty() || is_listed(List::Joins, word)) continue;
      const Noun* noun = find_noun(word);
      slots.push_back({SlotRole::Modifier,
                       SlotKind::Word,
                       {std::string(noun ? noun->name : ""), TermKind::Noun},
                       lemma_of(word),
                       compound});
    }
  }
}

Description describe(const Knowledge& knowledge, const Event& event) {
  Description description{event};
  if (event.subject.kind == TermKind::Absent && event.verb.empty()) return description;
  add_slots(knowledge, description, SlotRole::Subject, event.subject);
  // Only a happening stands alone, or breaks out.
  const bool only_happens = event.verb.empty() || first_word(event.verb) == "erupt";
  if (only_happens && event.subject.kind == TermKind::Noun && event.subject.type == 0)
    description.slots[0].kind = SlotKind::EventNoun;
  const std::size_t verb = description.slots.size();
  add_verb(description, event.verb);
  const std::size_t object = description.slots.size();
  if (verb < object) {
    if (event.object.kind == TermKind::Noun) description.slots[verb].object = event.object.name;
    if (event.verb == "kill" && description.slots[0].kind == SlotKind::EventNoun)
      description.slots[verb].object = kCasualties;
  }
  add_slots(knowledge, description, SlotRole::Object, event.object);
  // A quake that hits Japan, like one in Japan, is news however the verb is put.
  const bool is_sited = event.verb.ends_with(" in") ||
                        (event.subject.kind != TermKind::Absent && description.slots[0].kind == SlotKind::EventNoun &&
                         is_listed(List::Occurs, event.verb));
  if (is_sited && object < description.slots.size() && description.slots[object].kind == SlotKind::Place)
    description.slots[object].role = SlotRole::Setting;
  return description;
}

}  // namespace portent
