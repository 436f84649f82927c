#pragma once

#include <span>

#include "ingest/records.hpp"

namespace portent {

/// Finds the rows that an earlier input holds too, as where two exports overlap. Their time becomes kNoTime, and the
/// first of them gets the greatest weight. A row that an input repeats stays as often as any one input has it.
/// `sizes` gives the rows of each input. Returns how many it found.
std::size_t mark_repeats(Records& records, std::span<const std::size_t> sizes);

}  // namespace portent
