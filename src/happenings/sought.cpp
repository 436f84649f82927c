#include "happenings/sought.hpp"

#include "happenings/lists.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

using roaring::Roaring;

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
}

std::vector<PostId> Sought::candidates() const {
  std::vector<const Roaring*> needed;
  for (std::size_t i = 0; i < size(); ++i) {
    const EventSlot& own = slot(i);
    const bool is_needed = is_a_name(own)
                               ? !is_at_home(i)
                               : own.role != SlotRole::Modifier && (own.kind != SlotKind::People || size() == 1) &&
                                     (i != verb || !may_lack_verb(*this));
    if (is_needed) needed.push_back(&matchers[i]->posts);
  }
  if (needed.empty()) return {};
  std::ranges::sort(needed, {}, &Roaring::cardinality);
  Roaring found = needed.size() > 1 ? *needed[0] & *needed[1] : *needed[0];
  for (std::size_t i = 2; i < needed.size(); ++i) found &= *needed[i];
  return post_list(found);
}

}  // namespace portent
