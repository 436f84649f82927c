#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ontology/condition.hpp"

namespace portent {

/// What is known of a canonical verb.
struct Verb {
  Traits traits = 0;
  std::string_view subject_class;  ///< What its subject usually is, which helps to tell Jordan from Jordan.
  std::string_view object_class;
  std::string_view stand_in;  ///< Said in place of a dropped object, where the subject is of `subject_class`.
};

/// One wording of a canonical verb. The header of data/knowledge/verbs.tsv gives the notation.
struct VerbRule {
  Condition subject;
  Condition object;
  std::string_view then;  ///< A preposition after the object, which leads to the real one: "files suit against".
  bool swaps = false;     ///< Subject and object change places: "loses to" is "beat".
  std::string_view verb;
  std::string_view new_subject;  ///< Empty to keep the subject, or a noun.
  std::string_view new_object;   ///< Empty to keep the object, "-" to drop it, or a noun.
};

/// The dictionary form of a lower-case verb.
std::string verb_lemma(std::string_view word);

/// "steps down" gives "step down".
std::string phrase_lemma(std::string_view words);

/// The rules for a lemma and the words that follow it ("step down"), those with conditions first.
std::span<const VerbRule> verb_rules(std::string_view words);

/// Has no traits where the verb is in no list. An object can save a verb from vagueness: "set a record".
Verb find_verb(std::string_view verb, std::string_view object = {});

/// Whether a verb is a heading of a coding scheme, such as "Make an appeal or request", which no object can follow.
bool is_coded_verb(std::string_view verb);

/// The verb to use once the object is dropped: "win" for "win", "crash" for "crash into". Empty where it would say
/// something else: a navy that sinks a ship does not sink.
std::string_view verb_without_object(std::string_view verb);

/// Whether that verb is worth a super event. "Argo wins" is; "a company makes something" is not.
bool says_enough_without_object(std::string_view verb);

/// "steps down", "is", "has".
std::string third_person(std::string_view verb);

/// "shot down", "arrested".
std::string past_participle(std::string_view verb);

}  // namespace portent
