#pragma once

#include <string>

#include "knowledge/reference.hpp"

namespace portent {

/// A clause in canonical words, with its names still to be linked.
struct ClauseMeaning {
  Reference subject;
  std::string verb;
  Reference object;
  bool tellable = false;
};

ClauseMeaning clause_meaning(const Parts& parts, const ScannedPost& post, const Clause& clause);

/// The same for parts that are already apart, with a verb such as "steps down" in lower case.
ClauseMeaning triple_meaning(const Parts& parts, Reference subject, std::string_view verb, const Reference& object);

}  // namespace portent
