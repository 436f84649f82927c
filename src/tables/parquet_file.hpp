#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tables/frame_sink.hpp"

namespace portent {

constexpr std::size_t kLargeRowGroup = 1 << 18;

/// A reader pays for whole groups of rows, so tables that are read in small parts want small groups.
std::unique_ptr<FrameSink> open_parquet_output(const std::filesystem::path& path, std::size_t group_rows,
                                               bool durable = false);

/// A Parquet file that Portent wrote, for reading parts of it from any thread.
class ParquetFile {
 public:
  explicit ParquetFile(const std::filesystem::path& path);

  /// The first row of each group of rows, and last the number of rows.
  const std::vector<std::size_t>& group_starts() const;
  std::size_t rows() const { return group_starts().back(); }
  /// Rows [first, last) of these columns, or of all if none is named.
  Frame read(std::size_t first, std::size_t last, const std::vector<std::string>& columns = {}) const;
  Frame read(const std::vector<std::string>& columns = {}) const { return read(0, rows(), columns); }

 private:
  struct Open;
  std::shared_ptr<Open> open_;
};

}  // namespace portent
