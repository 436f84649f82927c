#include "happenings/plain_words.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "extract/clean.hpp"
#include "happenings/amounts.hpp"
#include "happenings/index_builder.hpp"
#include "happenings/lists.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/nouns.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

bool is_plain_word(const IndexedWord& word) { return is_content(word) && !word.in_name; }

/// Reads the words as a headline, takes its clause as the event, and gives every word that is left a slot.
class WordsReader {
 public:
  WordsReader(const Knowledge& knowledge, std::string_view text)
      : knowledge_(knowledge),
        text_(text),
        index_(index_texts(knowledge, std::array{text}, std::array{Seconds{0}})),
        words_(index_.words(0)),
        used_(words_.size()) {}

  std::optional<Description> read() && {
    take_bounds();
    take_mass();
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (used_[i]) description_.size_words.push_back(i);
    }
    refuse_what_cannot_be_counted();
    if (const IndexedClause* clause = main_clause()) {
      take_clause(*clause);
    } else if (const auto missed = missed_clause()) {
      take_clause(*missed);
    } else if (!take_noun() && std::ranges::none_of(words_, is_plain_word)) {
      return std::nullopt;
    }
    const std::size_t slots = description_.slots.size();
    for (std::size_t i = words_.size(); i-- > 0;) take_word(i);
    if (description_.slots.empty()) return std::nullopt;
    if (description_.slots.size() > kMostSlots)
      throw UsageError(excerpt(text_) + " has too many words for one event. Say it as a short headline would.");
    const Event& event = description_.event;
    const bool is_triple =
        !event.verb.empty() && (event.subject.kind != TermKind::Absent || event.object.kind != TermKind::Absent);
    if (!is_triple || description_.slots.size() > slots || !description_.bounds.empty())
      description_.event.wording = text_;
    return std::move(description_);
  }

 private:
  std::string_view lemma(std::size_t i) const { return i < words_.size() ? index_.text(words_[i].lemma) : ""; }
  bool is_noun(std::size_t i) const {
    return i < words_.size() && (words_[i].tag == Tag::Noun || words_[i].tag == Tag::ProperNoun || words_[i].in_name);
  }

  /// "A soccer player" is any of that class, and not only one whom a headline calls so.
  Term term(TermId id) const {
    Term read = index_.term(id);
    if (is_listed(List::Empty, read.name) && read.name != "person") return {};
    if (read.kind != TermKind::Noun) return read;
    std::string joined;
    for (std::size_t i = 0; i < read.name.size(); ++i) {
      if (read.name[i] != ' ')
        joined += i == 0 || read.name[i - 1] == ' ' ? absl::ascii_toupper(read.name[i]) : read.name[i];
    }
    const auto type = knowledge_.find_class(joined);
    const bool is_plural_of_person = read.name == "person" && absl::StrContainsIgnoreCase(text_, "people");
    return type && *type == read.type && !is_plural_of_person ? Term{joined, TermKind::Class, *type} : read;
  }

  /// Rows say a class in words of their own, such as "a natural disaster", and users say them back.
  Term term_at(TermId id, std::size_t head) {
    Term read = term(id);
    if (read.kind == TermKind::Absent || read.kind == TermKind::Entity || head >= words_.size() ||
        words_[head].term != id)
      return read;
    const auto& labels = knowledge_.lexicon().labels;
    for (const bool is_compound : {true, false}) {
      const std::string words = is_compound ? absl::StrCat(lemma(head - 1), " ", lemma(head)) : read.name;
      const auto label = std::ranges::find(labels, words);
      if (label == labels.end()) continue;
      if (is_compound) used_[head - 1] = true;
      const auto type = static_cast<ClassId>(label - labels.begin());
      return {std::string(knowledge_.class_name(type)), TermKind::Class, type};
    }
    return read;
  }

  void take_bounds() {
    for (const Amount& amount : amounts_in(index_, 0)) {
      std::size_t first = amount.first;
      std::size_t end = amount.end;
      const auto belongs = [&](std::size_t i) {
        return is_listed(List::Comparison, lemma(i)) || is_listed(List::Percent, lemma(i)) || lemma(i) == "-" ||
               (amount.unit == kToll && (is_listed(List::Empty, lemma(i)) || lemma(i) == kToll));
      };
      while (belongs(first - 1)) --first;
      while (belongs(end) || (end == amount.end && lemma(end) == amount.unit && lemma(end + 1) == "or")) ++end;
      bool upper = false;
      bool strict = false;
      for (std::size_t i = first; i < end; ++i) {
        used_[i] = true;
        upper |= is_listed(List::Upper, lemma(i));
        strict |= is_listed(List::Strict, lemma(i));
      }
      Bound& bound = description_.bounds.emplace_back(std::string(amount.unit));
      const double edge = strict ? std::nextafter(amount.value, upper ? 0 : bound.most) : amount.value;
      (upper ? bound.most : bound.least) = edge;
    }
  }

  /// A mass shooting, or the like, is one that is called so or that kills four, as the FBI has it for mass murder.
  void take_mass() {
    constexpr std::string_view kMass = "mass";
    constexpr double kFewestDead = 4;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      const Noun* noun =
          lemma(i) == kMass && i + 1 < words_.size() ? find_noun(index_.term(words_[i + 1].term).name) : nullptr;
      if (noun == nullptr || !(noun->traits & trait::kViolence)) continue;
      used_[i] = true;
      if (description_.bounds.empty())
        description_.bounds.push_back({.unit = std::string(kToll), .least = kFewestDead, .word = kMass});
    }
  }

  void refuse_what_cannot_be_counted() const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      const bool is_of_term = words_[i].in_name || lemma(i + 1) == "guilty" || lemma(i + 1) == "-";
      if (used_[i] || is_of_term || !is_listed(List::Refused, lemma(i))) continue;
      throw UsageError(absl::StrCat("Portent cannot count ", excerpt(text_), ", because of the word \"", lemma(i),
                                    "\". Name one thing that happens."));
    }
  }

  const IndexedClause* main_clause() const {
    const auto clauses = index_.clauses(0);
    const auto found = std::ranges::find_if(clauses, [&](const IndexedClause& clause) {
      return !is_listed(List::Empty, lemma(clause.verb_word)) && lemma(clause.verb_word) != "be" &&
             (clause.subject != 0 || clause.object != 0);
    });
    return found == clauses.end() ? nullptr : &*found;
  }

  /// The tagger may take the verb of "a country defaults" for a plural, which no noun after "a" or a name can be.
  std::optional<IndexedClause> missed_clause() const {
    for (std::uint8_t i = 1; std::cmp_less(i, words_.size()); ++i) {
      const bool is_singular = words_[i - 1].in_name || lemma(0) == "a" || lemma(0) == "an";
      if (!is_singular || words_[i - 1].term == 0 || words_[i].inflection != Inflection::S ||
          verb_rules(lemma(i)).empty())
        continue;
      IndexedClause clause{.subject = words_[i - 1].term, .verb = words_[i].lemma, .verb_word = i};
      clause.subject_words.head = i - 1;
      clause.particle_word = clause.preposition_word = IndexedClause::kNowhere;
      for (std::uint8_t j = i + 1; std::cmp_less(j, words_.size()) && words_[j].tag != Tag::Preposition; ++j) {
        if (words_[j].term != 0) clause.object = words_[j].term, clause.object_words.head = j;
      }
      return clause;
    }
    return std::nullopt;
  }

  /// Marks the word, and the rest of its name or compound.
  void use(std::size_t last) {
    if (last >= words_.size()) return;
    used_[last] = true;
    for (std::size_t i = last; i-- > 0 && words_[last].term != 0;) {
      if (lemma(i) == "-") continue;
      const bool of_name = words_[last].in_name && words_[i].in_name && words_[i].term == 0;
      std::string joined;
      for (std::size_t j = i; j <= last; ++j)
        absl::StrAppend(&joined, j == i || lemma(j) == "-" || lemma(j - 1) == "-" ? "" : " ", lemma(j));
      const bool of_demonym = words_[last].is_demonym && !country_of(joined).empty();
      // A suicide bombing merges with any other, and yet the user asks for no other.
      const Noun* compound = find_noun(joined);
      const bool of_compound = compound != nullptr && (compound != find_noun(lemma(last)) || compound->name == joined);
      if (!of_name && !of_demonym && !of_compound) break;
      used_[i] = true;
    }
  }

  void take_clause(const IndexedClause& clause) {
    Event event{term_at(clause.subject, clause.subject_words.head), std::string(index_.text(clause.verb)),
                term_at(clause.object, clause.object_words.head)};
    const bool has_toll = std::ranges::count(description_.bounds, kToll, &Bound::unit) > 0;
    for (const auto& [side, head] :
         {std::pair(&event.subject, clause.subject_words.head), std::pair(&event.object, clause.object_words.head)}) {
      if (head < words_.size() && used_[head] && side->kind == TermKind::Noun && (!has_toll || side == &event.object) &&
          lemma(head) != description_.bounds[0].unit) {
        *side = {};
      }
    }
    if (const std::size_t head = clause.object_words.head; head < words_.size() && lemma(head) == kPercent)
      event.object = {};
    // A government that signs a treaty is its country, but not one that collapses.
    const std::size_t doer = clause.subject_words.head;
    if (event.object.kind == TermKind::Absent && doer < words_.size() && !words_[doer].in_name &&
        words_[doer].term != 0 && index_.terms()[clause.subject].place != 0) {
      event.subject = term(words_[doer].term);
    }
    adopt(event);
    // A toll is often first given days after the report of the disaster itself.
    if (has_toll && description_.slots[0].kind == SlotKind::EventNoun && is_listed(List::Kills, event.verb)) {
      std::erase_if(description_.slots, [](const EventSlot& slot) { return slot.role == SlotRole::Verb; });
      description_.size_words.push_back(clause.verb_word);
    }

    const auto is_told = [&](std::size_t i) {
      const std::string_view name = index_.text(index_.terms()[words_[i].term].name);
      return (!name.empty() && (name == event.subject.name || name == event.object.name)) ||
             lemma(i) == event.object.name ||
             absl::StrContains(absl::StrCat(" ", event.verb, " "), absl::StrCat(" ", lemma(i), " "));
    };
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (is_told(i)) use(i);
    }
    // A noun that the canonical wording dropped was part of the verb, as in "makes landfall" and "shares fall".
    const auto use_if_noun = [&](std::size_t i) {
      if (i < words_.size() && !words_[i].in_name) use(i);
    };
    use_if_noun(clause.subject_words.head);
    // But to hit a record high is more than to rise.
    const bool is_reworded = event.verb != lemma(clause.verb_word) && !(find_verb(event.verb).traits & trait::kMeasure);
    if (clause.preposition_word == IndexedClause::kNowhere && (event.object.kind != TermKind::Absent || is_reworded))
      use_if_noun(clause.object_words.head);
    for (const std::size_t i : {clause.verb_word, clause.particle_word}) {
      if (i < words_.size()) used_[i] = true;
    }
  }

  /// "A military coup in Africa" is a coup.
  bool take_noun() {
    std::size_t head = 0;
    const auto is_free_noun = [&](std::size_t i) {
      return is_noun(i) && !used_[i] && !is_listed(List::Empty, lemma(i));
    };
    while (head < words_.size() && !is_free_noun(head)) ++head;
    if (head == words_.size()) return false;
    while (is_free_noun(head + 1)) ++head;
    if (words_[head].in_name) return false;
    adopt({words_[head].term != 0 ? term_at(words_[head].term, head) : Term{std::string(lemma(head)), TermKind::Noun}});
    use(head);
    return true;
  }

  void adopt(const Event& event) {
    description_.event = event;
    description_.slots = describe(knowledge_, event).slots;
  }

  void take_word(std::size_t i) {
    const IndexedWord& word = words_[i];
    if (used_[i] || !(is_content(word) || (word.in_name && word.term != 0)) || is_listed(List::Empty, lemma(i))) return;
    const bool modifies = is_noun(i + 1) || (i + 1 < words_.size() && words_[i + 1].tag == Tag::Adjective);
    const std::size_t slot = description_.slots.size();
    add_slots(knowledge_, description_, modifies ? SlotRole::Modifier : SlotRole::Other, term(word.term), lemma(i));
    if (description_.slots[slot].kind == SlotKind::Place) description_.slots[slot].role = SlotRole::Setting;
    use(i);
  }

  const Knowledge& knowledge_;
  std::string_view text_;
  PostIndex index_;
  std::span<const IndexedWord> words_;
  std::vector<bool> used_;
  Description description_;
};

}  // namespace

std::optional<Description> describe_words(const Knowledge& knowledge, std::string_view words) {
  if (words.size() > kMaxBytesRead || !is_utf8(words)) return std::nullopt;
  return WordsReader(knowledge, words).read();
}

}  // namespace portent
