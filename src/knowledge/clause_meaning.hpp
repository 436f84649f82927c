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
  bool reports = false;  ///< Its verb brings in another clause, as "says" does.
};

/// `earlier` is the meaning of the post's clause before this one, and empty for its first.
ClauseMeaning clause_meaning(const Parts& parts, const ScannedPost& post, const Clause& clause,
                             const ClauseMeaning& earlier);

/// The same for parts that are already apart, with a verb such as "steps down" in lower case.
ClauseMeaning triple_meaning(const Parts& parts, Reference subject, std::string_view verb, const Reference& object);

}  // namespace portent
