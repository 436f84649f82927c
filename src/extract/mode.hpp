#pragma once

#include "extract/reading.hpp"

namespace portent {

/// The network's `guess`, unless a negation, a modal or a question mark shows that the verb states no fact.
Mode guarded_mode(const Reading& reading, std::size_t verb, Mode guess);

}  // namespace portent
