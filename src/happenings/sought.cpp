#include "happenings/sought.hpp"

#include "happenings/lists.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/name_key.hpp"
#include "ontology/nouns.hpp"

namespace portent {
namespace {

using roaring::Roaring;

/// The posts that are in at least `count` of the sets.
Roaring in_at_least(std::size_t count, std::span<const Roaring* const> sets) {
  std::vector<Roaring> reached(count);
  for (const Roaring* set : sets) {
    for (std::size_t times = count - 1; times > 0; --times) reached[times] |= reached[times - 1] & *set;
    reached[0] |= *set;
  }
  return std::move(reached.back());
}

bool is_a_name(const EventSlot& slot) { return slot.kind == SlotKind::Name || slot.kind == SlotKind::Place; }

/// "Blast in Kabul" and "Russian drones kill five in Kyiv" lack the verb, and report the event all the same.
bool may_lack_verb(const Sought& sought) {
  const EventSlot& verb = sought.slot(sought.verb);
  const bool has_subject = sought.subject != Sought::kNone;
  const bool has_object = sought.object != Sought::kNone;
  const bool has_part = sought.verb + 1 < sought.size() && sought.slot(sought.verb + 1).role == SlotRole::VerbPart;
  if (verb.kind == SlotKind::LightVerb)
    return has_part ||
           (has_object && (sought.description.says_more() || sought.slot(sought.object).term.kind == TermKind::Noun));
  if (!has_subject) return false;
  if (sought.event_noun == sought.subject)
    return is_listed(List::Occurs, verb.lemma) && (verb.lemma != "kill" || has_object);
  return has_object && is_a_name(sought.slot(sought.subject)) && is_a_name(sought.slot(sought.object));
}

/// A "general strike" is no other strike, and nothing but the word shows it. The dead show a "deadly flood".
bool narrows_a_lone_noun(const Sought& sought, std::size_t slot) {
  constexpr float kImplied = 0.4F;
  const EventSlot& own = sought.slot(slot);
  if (sought.verb != Sought::kNone || own.role != SlotRole::Modifier || own.part_of || is_a_name(own)) return false;
  const Noun* noun = find_noun(sought.slot(0).term.name);
  if (noun != nullptr && (noun->traits & (trait::kHazard | trait::kViolence))) return false;
  return cosine(word_entry(sought.rows[slot]).vector, word_entry(sought.rows[0]).vector) < kImplied;
}

}  // namespace

Sought::Sought(const Matchers& matched_in, const Description& described) : archive(matched_in), description(described) {
  Gist words;
  for (std::size_t i = 0; i < description.slots.size(); ++i) {
    const EventSlot& own = slot(i);
    matchers.push_back(archive.of(own));
    const std::string label =
        own.term.kind == TermKind::Class ? archive.knowledge().lexicon().label(own.term.type) : own.term.name;
    rows.push_back(word_row(word_hash(own.lemma.empty() ? last_word(name_key(label)) : own.lemma)));
    words.add(word_entry(rows.back()));
    if (own.role == SlotRole::Subject) subject = i;
    if (own.role == SlotRole::Verb) verb = i;
    if (own.role == SlotRole::Object) object = i;
    const bool is_event = own.kind == SlotKind::EventNoun && own.role != SlotRole::Modifier;
    if (is_event && event_noun == kNone) event_noun = i;
  }
  gist = words.vector();
  if (event_noun == kNone || slot(event_noun).role != SlotRole::Other || !slot(event_noun).is_occasion) return;
  Description noun = describe(archive.knowledge(), {slot(event_noun).term});
  noun.event.wording = description.event.wording;
  // Whatever is named must still be there.
  for (const EventSlot& own : description.slots) {
    if (is_a_name(own) || (own.role == SlotRole::Modifier && !own.part_of)) noun.slots.push_back(own);
    if (own.kind == SlotKind::Class) return;
  }
  for (EventSlot& own : std::span(noun.slots).subspan(1)) {
    if (is_a_name(own)) own.role = own.kind == SlotKind::Place ? SlotRole::Setting : SlotRole::Other;
  }
  noun_description = std::make_unique<const Description>(std::move(noun));
  noun_alone = std::make_unique<const Sought>(archive, *noun_description);
}

bool Sought::is_at_home(std::size_t i) const {
  return slot(i).role == SlotRole::Setting && archive.home() != 0 && matchers[i]->place == archive.home();
}

std::vector<PostId> Sought::candidates() const {
  // A post has all that is needed. Where a user's words go beyond a triple, half of the other main ones will do.
  std::vector<const Roaring*> needed;
  std::vector<const Roaring*> main;
  for (std::size_t i = 0; i < size(); ++i) {
    const EventSlot& own = slot(i);
    const bool is_modifying_name = own.kind == SlotKind::Name && own.role == SlotRole::Modifier;
    if ((is_a_name(own) && !is_modifying_name) || narrows_a_lone_noun(*this, i)) {
      if (!is_at_home(i)) needed.push_back(&matchers[i]->posts);
    } else if (is_modifying_name || (own.role != SlotRole::Modifier && (own.kind != SlotKind::People || size() == 1) &&
                                     (i != verb || !may_lack_verb(*this)))) {
      main.push_back(&matchers[i]->posts);
    }
  }
  Roaring some;
  if (description.says_more() && !main.empty() && (main.size() > 2 || (main.size() == 2 && !needed.empty()))) {
    some = in_at_least((main.size() + 1) / 2, main);
    if (event_noun != kNone) some |= matchers[event_noun]->posts;
    main = {&some};
  }
  needed.insert(needed.end(), main.begin(), main.end());
  if (needed.empty()) return {};
  std::ranges::sort(needed, {}, &Roaring::cardinality);
  Roaring found = needed.size() > 1 ? *needed[0] & *needed[1] : *needed[0];
  for (std::size_t i = 2; i < needed.size(); ++i) found &= *needed[i];
  std::vector<PostId> posts(found.cardinality());
  found.toUint32Array(posts.data());
  return posts;
}

}  // namespace portent
