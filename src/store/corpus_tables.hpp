#pragma once

#include <filesystem>

#include "chance/calendar.hpp"
#include "rank/corpus.hpp"
#include "tables/parquet_file.hpp"

namespace portent {

void write_corpus(const std::filesystem::path& folder, const Knowledge& knowledge, const Corpus& corpus);
std::vector<Event> read_events(const ParquetFile& events, const Knowledge& knowledge);
Corpus read_corpus(const ParquetFile& events, const ParquetFile& occurrences, const Knowledge& knowledge);

void write_volumes(const std::filesystem::path& folder, const std::vector<Volume>& volumes);
std::vector<Volume> read_volumes(const ParquetFile& file);

}  // namespace portent
