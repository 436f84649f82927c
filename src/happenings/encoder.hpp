#pragma once

#include <span>
#include <vector>

#include "happenings/passage.hpp"

namespace portent {

/// Runs the six-layer BERT of data/happenings/reader.bin, in 8 bits, on one thread. It takes about half a millisecond
/// for a passage, and several together share the reading of its weights. No result depends on the others.
std::vector<ReportOdds> encode(std::span<const Passage> passages);

}  // namespace portent
