#pragma once

#include <filesystem>

#include "tables/parquet_file.hpp"
#include "rank/corpus.hpp"
#include "pipeline/archive.hpp"

namespace portent {

/// Adds the super events, and keeps the events that are frequent. `basic_events` gets the number of distinct basic
/// ones.
Corpus build_corpus(const Knowledge& knowledge, const Archive& archive, std::uint32_t min_sup,
                    std::size_t& basic_events);

void write_corpus(const std::filesystem::path& folder, const Knowledge& knowledge, const Corpus& corpus);
std::vector<Event> read_events(const ParquetFile& events, const Knowledge& knowledge);
Corpus read_corpus(const ParquetFile& events, const ParquetFile& occurrences, const Knowledge& knowledge);

void write_volumes(const std::filesystem::path& folder, const std::vector<Volume>& volumes);
std::vector<Volume> read_volumes(const ParquetFile& file);

}  // namespace portent
