#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ontology/knowledge.hpp"

namespace portent {

enum class TermKind : std::uint8_t {
  Absent,
  Entity,  ///< A name that the knowledge base knows.
  Name,    ///< A name that it does not.
  Noun,    ///< A common noun, in lower case and the singular.
  Class    ///< Stands for everything under `type`; only in super events.
};

/// A subject or an object.
struct Term {
  std::string name;
  TermKind kind = TermKind::Absent;
  ClassId type = 0;  ///< The most specific class known.
  float fame = 0;    ///< From 0 to 1.
};

inline bool is_named(const Term& term) { return term.kind == TermKind::Entity || term.kind == TermKind::Name; }

/// A basic or super event. One given as a bare name has that name as its verb, and no terms.
struct Event {
  Term subject;
  std::string verb;
  Term object;
};

/// `subject|verb|object`, or the bare name. Events with one name are the same event.
std::string event_name(const Event& event);

/// The event in plain words and the present tense: "a politician resigns", "Argo wins", "someone arrests a suspect".
std::string event_sentence(const Knowledge& knowledge, const Event& event);

/// The term that a canonical name and class stand for, as `portent extract` writes them. A noun that only names its
/// class, such as "president", is that class: a reader could not tell the two events apart.
Term restore_term(const Knowledge& knowledge, std::string_view name, std::string_view class_name);

/// What a user may mean by `obama|beats|romney` or `Politician|resign|`: the literal reading first, then likelier
/// before less likely. Text without a bar is a bare name.
std::vector<Event> event_readings(const Knowledge& knowledge, std::string_view text);

/// Whether an occurrence of `specific` is one of `general`. True of an event and itself.
bool covers(const Knowledge& knowledge, const Event& general, const Event& specific);

/// The paper's dep(e).
double event_depth(const Knowledge& knowledge, const Event& event);

/// The mean similarity over all pairs of an entity of `a` and an entity of `b`; 0 where either has none.
double event_similarity(const Knowledge& knowledge, const Event& a, const Event& b);

}  // namespace portent
