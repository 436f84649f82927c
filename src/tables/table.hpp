#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.hpp"

struct ArrowArrayStream;

namespace portent {

/// A file, "-" for standard input, or a table in memory that `stream` lends through Arrow's C interface.
struct Source {
  std::string name;
  ArrowArrayStream* stream = nullptr;
  std::optional<std::pair<int, int>> row_groups;  ///< Of a Parquet file: only [first, end).
};

constexpr Seconds kNoTime = std::numeric_limits<Seconds>::min();

/// How many rows TableOptions::choose is shown.
constexpr std::size_t kPreviewRows = 256;

struct Table;

struct TableOptions {
  /// The columns to load. They also tell the header from title lines above it.
  std::vector<std::string> wanted;
  std::vector<std::string> header;  ///< `--columns`: names for a file that has none.
  std::string encoding;             ///< `--encoding`: of the files that are not UTF-8.
  /// Is shown the first rows of every column, and names further ones to load.
  std::function<std::vector<std::string>(const Table& preview)> choose;
  bool keeps_times = false;  ///< Whether typed dates and times come as Cells::times rather than as text.

  /// `wanted`, and what `choose` adds. The preview is made only if there is someone to show it to.
  std::vector<std::string> all_wanted(const std::function<Table()>& preview) const;
};

/// Part of a column. A missing cell is empty.
struct Cells {
  const std::int32_t* starts = nullptr;
  const char* bytes = nullptr;
  const Seconds* times = nullptr;  ///< Of a typed column, whose text is then empty. kNoTime where missing.

  std::string_view operator[](std::size_t row) const { return {bytes + starts[row], bytes + starts[row + 1]}; }
};

/// Consecutive rows: the unit of parallel work.
struct Batch {
  std::size_t first_row;
  std::size_t rows;
  std::vector<Cells> columns;
};

/// A row that could not be used.
struct Skipped {
  std::string where;  ///< "news.csv:12", or "news.parquet, row 12".
  std::string reason;
};

struct Table {
  std::string name;
  std::vector<std::string> all_columns;  ///< For messages.
  std::vector<std::string> columns;      ///< Those loaded, as the file names them.
  std::vector<std::string> utc_columns;  ///< Typed times that are instants, and no wall times.
  std::vector<Batch> batches;
  std::vector<Skipped> skipped;
  char delimiter = 0;
  std::string header_place;                            ///< Where a message about the header points.
  std::function<std::string(std::size_t row)> locate;  ///< As Skipped::where. Slow the first time; one thread only.
  /// Whether a row is a spreadsheet's empty one, in every column, loaded or not. Slow in the same way.
  std::function<bool(std::size_t row)> is_blank = [](std::size_t) { return false; };
  std::shared_ptr<const void> memory;

  std::size_t rows() const { return batches.empty() ? 0 : batches.back().first_row + batches.back().rows; }
  std::optional<std::size_t> find(std::string_view column) const;
  const Batch& batch_of(std::size_t row) const;
  std::string_view cell(std::size_t column, std::size_t row) const;
};

}  // namespace portent
