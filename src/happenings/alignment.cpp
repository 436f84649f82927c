#include "happenings/alignment.hpp"

#include <absl/container/inlined_vector.h>

#include <algorithm>

namespace portent {
namespace {

constexpr std::size_t kNone = Sought::kNone;
constexpr std::uint8_t kNowhere = Alignment::kNowhere;

/// A word that may stand for a slot.
struct Found {
  std::size_t slot;
  std::size_t word;
  Match match;
};

class Aligner {
 public:
  Aligner(const Sought& sought, PostId post)
      : sought_(sought),
        index_(sought.archive.index()),
        words_(index_.words(post)),
        clauses_(index_.clauses(post)),
        alignment_{post} {
    alignment_.words.fill(kNowhere);
  }

  Alignment align() {
    match_words();
    if (!take_stated_clause()) take_trigger();
    for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
      if (alignment_.matches[slot]) continue;
      const auto compound = sought_.slot(slot).part_of;
      if (compound && is_whole_compound(*compound)) {
        alignment_.matches[slot] = {Match::Stated};
      } else {
        take_best_word(slot);
      }
    }
    return alignment_;
  }

 private:
  void match_words() {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      const IndexedWord own = words_[word];
      for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
        const Matcher& matcher = *sought_.matchers[slot];
        if (!matcher.may_match(own) || !is_findable(own)) continue;
        if (const Match match = matcher.word(own, index_.terms()[own.term])) found_.push_back({slot, word, match});
      }
    }
    for (const IndexedClause& clause : clauses_) {
      for (const std::size_t slot : {sought_.verb, sought_.event_noun}) {
        Match match = slot == kNone ? Match{} : sought_.matchers[slot]->verb(clause.verb);
        if (!match) continue;
        if (clause.implied) match = {Match::Implied};
        if (match.strength() > match_at(slot, clause.verb_word).strength()) {
          found_.insert(found_.begin(), {slot, clause.verb_word, match});
        }
      }
    }
  }

  Match match_at(std::size_t slot, std::size_t word) const {
    const auto found =
        std::ranges::find_if(found_, [&](const Found& own) { return own.slot == slot && own.word == word; });
    return found == found_.end() ? Match{} : found->match;
  }

  bool is_whole_compound(std::size_t slot) const {
    const std::size_t word = alignment_.words[slot];
    if (word == kNowhere) return alignment_.matches[slot].kind == Match::Stated;
    return sought_.matchers[slot]->term(words_[word].term, index_.terms()[words_[word].term]).kind == Match::Merged;
  }

  Match term_match(std::size_t slot, TermId term) const {
    return sought_.matchers[slot]->term(term, index_.terms()[term]);
  }

  bool states(const IndexedClause& clause) const {
    const auto fits = [&](std::size_t slot, TermId term) {
      return slot == kNone || (term_match(slot, term) && term_match(slot, term).kind < Match::Associated);
    };
    return sought_.matchers[sought_.verb]->verb(clause.verb) && fits(sought_.subject, clause.subject) &&
           fits(sought_.object, clause.object);
  }

  void take(std::size_t slot, std::size_t word) {
    alignment_.matches[slot] = match_at(slot, word);
    alignment_.words[slot] = word;
    alignment_.taken[word] = true;
  }

  bool take_stated_clause() {
    if (sought_.verb == kNone) return false;
    const auto standing = [](const IndexedClause* clause) {
      return clause == nullptr ? -1 : 2 * (clause->mode == Mode::Happened) + clause->tellable;
    };
    for (const IndexedClause& clause : clauses_) {
      if (standing(&clause) > standing(alignment_.clause) && states(clause)) alignment_.clause = &clause;
    }
    const IndexedClause* clause = alignment_.clause;
    if (clause == nullptr) return false;
    alignment_.is_stated = true;
    alignment_.trigger = clause->verb_word;
    alignment_.trigger_slot = sought_.verb;
    take(sought_.verb, clause->verb_word);
    for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
      if (sought_.slot(slot).role == SlotRole::VerbPart) alignment_.matches[slot] = {Match::Stated};
    }
    // A canonical verb may have swapped the two, as "loses to" does.
    for (const auto& [slot, term] : {std::pair(sought_.subject, clause->subject), {sought_.object, clause->object}}) {
      if (slot == kNone) continue;
      alignment_.matches[slot] = {Match::Stated};
      for (const std::size_t head : {clause->subject_words.head, clause->object_words.head}) {
        if (head != kNowhere && words_[head].term == term && match_at(slot, head) && !alignment_.uses(head)) {
          take(slot, head);
          break;
        }
      }
    }
    return true;
  }

  const IndexedClause* clause_of(std::size_t word) const {
    const IndexedClause* holder = nullptr;
    for (const IndexedClause& clause : clauses_) {
      if (clause.verb_word == word) return &clause;
      if (holder == nullptr && (clause.subject_words.holds(word) || clause.object_words.holds(word))) holder = &clause;
    }
    return holder;
  }

  void take_trigger() {
    int best = 0;
    const auto consider = [&](std::size_t slot, int preference) {
      for (const auto& [own_slot, word, match] : found_) {
        if (own_slot != slot) continue;
        const int score = preference + match.strength() + (words_[word].tag == Tag::Verb ? 2 : 0);
        if (score > best) best = score, alignment_.trigger = word, alignment_.trigger_slot = slot;
      }
    };
    const bool is_light = sought_.verb != kNone && sought_.slot(sought_.verb).kind == SlotKind::LightVerb;
    consider(sought_.verb, is_light ? 10 : 30);
    consider(sought_.event_noun, 22);
    for (std::size_t slot = sought_.size(); best == 0 && slot-- > 0;) {
      if (sought_.slot(slot).role != SlotRole::Setting && sought_.slot(slot).role != SlotRole::Modifier)
        consider(slot, 0);
    }
    if (best > 0) take(alignment_.trigger_slot, alignment_.trigger);
    alignment_.clause = clause_of(alignment_.trigger);
  }

  void take_best_word(std::size_t slot) {
    const IndexedClause* clause = alignment_.clause;
    const SlotRole role = sought_.slot(slot).role;
    int best = std::numeric_limits<int>::min();
    std::size_t chosen = kNowhere;
    for (const auto& [own_slot, word, match] : found_) {
      if (own_slot != slot || alignment_.uses(word)) continue;
      int score = 2 * match.strength() - std::min(10, std::abs(static_cast<int>(word) - alignment_.trigger));
      if (clause != nullptr && (role == SlotRole::Subject || role == SlotRole::Object)) {
        const IndexedClause::Span& own = role == SlotRole::Subject ? clause->subject_words : clause->object_words;
        score += own.head == word ? 14 : own.holds(word) ? 8 : 0;
      }
      if (score > best) best = score, chosen = word;
    }
    if (chosen != kNowhere) take(slot, chosen);
  }

  const Sought& sought_;
  const PostIndex& index_;
  std::span<const IndexedWord> words_;
  std::span<const IndexedClause> clauses_;
  Alignment alignment_;
  absl::InlinedVector<Found, 16> found_;
};

}  // namespace

Alignment align(const Sought& sought, PostId post) { return Aligner(sought, post).align(); }

}  // namespace portent
