#pragma once

#include <filesystem>

#include "chance/search.hpp"
#include "store/manifest.hpp"
#include "tables/parquet_file.hpp"

namespace portent {

/// Stores a search through all pairs, less the pairs that luck explains wholly.
void write_search(const std::filesystem::path& folder, const Calibration& calibration,
                  std::span<const Finding> findings);

Calibration read_calibration(const ParquetFile& file, const LuckSearch& search);
std::vector<Finding> read_findings(const ParquetFile& file);

}  // namespace portent
