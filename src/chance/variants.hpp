#pragma once

#include "chance/search.hpp"

namespace portent {

/// The calibration of a whole, sorted search, with the variants of one finding counted once. A link under a hundred
/// class names is one discovery; counted as a hundred, it would carry flukes in with it.
Calibration count_variants_once(const Search& search, const Sequence& sequence, std::int64_t reach);

/// What a whole, sorted search allows for. Pairs with no direction are no discoveries, and the more there are, the
/// clearer another's must be. The variants of the rest count once.
Calibration calibrate(const Search& search, const Sequence& sequence, std::int64_t reach);

}  // namespace portent
