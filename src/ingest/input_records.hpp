#pragma once

#include "ingest/records.hpp"

namespace portent {

/// The records of one file, file in a zip, or sheet. A stray that is no data gives none, and its summary says why.
/// `has_company` says that there are other inputs, which may overlap with it.
Records records_from_part(const Part& part, const InputOptions& options, Need need, bool has_company);

/// Those of a table in memory, or of some rows of a Parquet file.
Records records_from_source(const Source& source, const InputOptions& options, Need need, bool has_company);

}  // namespace portent
