#pragma once

#include "extract/reading.hpp"

namespace portent {

/// The mode that the network gave a clause, unless a negation, a modal, a doubt or a question mark shows that it
/// states no fact.
Mode guarded_mode(const Reading& reading, const Clause& clause);

}  // namespace portent
