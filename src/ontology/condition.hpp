#pragma once

#include <absl/functional/function_ref.h>

#include <string_view>
#include <vector>

#include "ontology/lexicon.hpp"
#include "ontology/traits.hpp"

namespace portent {

/// Kinds of subject or object. A term is among them if it is any one.
struct Kinds {
  bool absent = false;
  Traits traits = 0;
  std::vector<std::string_view> nouns;
  std::vector<std::string_view> classes;

  bool empty() const { return !absent && traits == 0 && nouns.empty() && classes.empty(); }
};

/// What a subject or an object must be for a rule to apply.
struct Condition {
  Kinds wanted;  ///< Empty where any will do.
  Kinds barred;
};

/// The header of data/knowledge/verbs.tsv gives the notation. The condition refers to `text`.
Condition parse_condition(std::string_view text);

/// A subject or an object, as far as conditions ask. Its class is worked out only if one does.
struct Argument {
  std::string_view text;
  TermKind kind;
  Traits traits;
  absl::FunctionRef<ClassId()> type;
};

bool meets(const Lexicon& lexicon, const Argument& argument, const Condition& condition);
bool meets(const Lexicon& lexicon, const Term& term, const Condition& condition);

}  // namespace portent
