#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ontology/knowledge.hpp"
#include "ontology/term.hpp"

namespace portent {

/// A basic or super event. One given as a bare name has that name as its verb, and no terms.
struct Event {
  Term subject;
  std::string verb;
  Term object;
  /// A user's words, where they say more than the three parts do: "a mass shooting". They are then its name too.
  std::string wording;
};

/// `subject|verb|object`, or the bare name. Events with one name are the same event.
std::string event_name(const Event& event);

/// Whether an occurrence of `specific` is one of `general`. True of an event and itself.
bool covers(const Knowledge& knowledge, const Event& general, const Event& specific);

/// The paper's dep(e).
double event_depth(const Knowledge& knowledge, const Event& event);

/// The mean similarity over all pairs of an entity of `a` and an entity of `b`; 0 where either has none.
double event_similarity(const Knowledge& knowledge, const Event& a, const Event& b);

}  // namespace portent
