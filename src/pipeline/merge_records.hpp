#pragma once

#include "ingest/records.hpp"

namespace portent {

struct MergeCounts {
  std::size_t added = 0;
  std::size_t reweighted = 0;
  std::optional<Seconds> earliest;  ///< Of those added.
};

/// Makes `kept` what a run on all the rows would read. Where `given` holds every kept row, that is `given` itself, in
/// its order and with its weights. Otherwise the new rows follow the kept, and a row in both has the greater weight.
/// `from_files` says that a row without a source may be named after its file.
MergeCounts merge_records(Records& kept, Records given, bool from_files);

/// Adds `given` to the record of what a study has read.
void merge_inputs(std::vector<InputSummary>& kept, std::span<const InputSummary> given);

}  // namespace portent
