#pragma once

#include <optional>
#include <string>

#include "extract/reading.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/nouns.hpp"

namespace portent {

/// A subject or an object as one post gives it: a merged noun, or a name with the clues for linking it.
struct Reference {
  std::string text;
  TermKind kind = TermKind::Absent;  ///< Absent, Noun or Name.
  ClassId type = 0;                  ///< A noun's class, or that of a name's role.
  Traits traits = 0;
  NameKind looks = NameKind::None;
  bool quoted = false;
  ClassId expected = 0;  ///< The class that its verb suggests.

  bool operator==(const Reference&) const = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Reference& reference) {
    return Hash::combine(std::move(hash), reference.text, reference.type, reference.looks, reference.expected);
  }
};

inline bool is_absent(const Reference& reference) { return reference.kind == TermKind::Absent; }

/// The term for a reference, from its own post alone. An uncertain name stays itself.
Term link_alone(const Lexicon& lexicon, const Reference& reference);

/// The person whom a bare surname means when the archive says nothing else, as "Clinton" or "Murray".
std::optional<Term> usual_bearer(const Lexicon& lexicon, const Reference& reference);

/// link_alone(), or else the usual bearer.
Term likeliest_term(const Lexicon& lexicon, const Reference& reference);

inline ClassId likely_class(const Lexicon& lexicon, const Reference& reference) {
  return reference.kind == TermKind::Name ? likeliest_term(lexicon, reference).type : reference.type;
}

/// Whether a name, even one that is also a common word, is that of something everyone knows.
bool is_household_name(const Lexicon& lexicon, std::string_view name);

/// The most famous entity that a name may stand for.
std::optional<Entity> best_known(const Lexicon& lexicon, std::string_view name);

/// A name that cannot be taken for a class, nor split an event's name.
std::string safe_name(const Lexicon& lexicon, std::string_view name);

}  // namespace portent
