#pragma once

#include <span>

namespace portent {

/// `grades` are in the order ranked. Gain is 2^grade − 1 and the discount log₂(rank + 1). 0 where all grades are 0.
double ndcg(std::span<const int> grades, std::size_t depth);

/// Expected reciprocal rank: a reader stops at a row with the chance (2^grade − 1) / 16.
double err(std::span<const int> grades, std::size_t depth);

}  // namespace portent
