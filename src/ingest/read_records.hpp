#pragma once

#include "ingest/records.hpp"

namespace portent {

/// Reads files, folders and tables in memory as one archive.
Records read_records(const std::vector<Source>& sources, const InputOptions& options, Need need);

struct ArchiveRecords {
  Records records;
  std::optional<Records> events_beside;  ///< Tables of dated events, where `records` are posts.
};

/// The same for a study, which may have both kinds.
ArchiveRecords read_archive(const std::vector<Source>& sources, const InputOptions& options);

}  // namespace portent
