#pragma once

#include "happenings/matcher.hpp"

// What both judges of a post are told about one of its words.

namespace portent {

/// Where a word stands in a clause.
enum class ClausePart : std::uint8_t {
  Outside,
  Subject,
  InSubject,
  Object,
  InObject,
  Indirect,
  InIndirect,
  Verb,
  NoClause
};

inline ClausePart part_in(const IndexedClause* clause, std::size_t word) {
  if (clause == nullptr) return ClausePart::NoClause;
  if (word == clause->verb_word) return ClausePart::Verb;
  if (clause->subject_words.holds(word))
    return word == clause->subject_words.head ? ClausePart::Subject : ClausePart::InSubject;
  if (!clause->object_words.holds(word)) return ClausePart::Outside;
  const bool head = word == clause->object_words.head;
  if (clause->preposition_word != IndexedClause::kNowhere) return head ? ClausePart::Indirect : ClausePart::InIndirect;
  return head ? ClausePart::Object : ClausePart::InObject;
}

constexpr int kSorts = 34;

/// What a word is, broadly: a person, a place, a company, a number. From 1, and below kSorts.
int sort_of(const Lexicon& lexicon, const IndexedWord& word, const IndexedTerm& term);

/// Whether the word is a year before that of its post.
bool is_earlier_year(const PostIndex& index, PostId post, const IndexedWord& word);

}  // namespace portent
