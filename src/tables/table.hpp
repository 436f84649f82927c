#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/bytes.hpp"

struct ArrowArrayStream;

namespace portent {

/// A file, "-" for standard input, or a table in memory that `stream` lends through Arrow's C interface.
struct Source {
  std::string name;
  ArrowArrayStream* stream = nullptr;
  std::optional<std::pair<int, int>> row_groups;  ///< Of a Parquet file: only [first, end).
};

struct TableOptions {
  /// The columns to load. They also tell the header from title lines above it.
  std::vector<std::string> wanted;
  std::vector<std::string> header;  ///< `--columns`: names for a file that has none.
  std::string encoding;             ///< `--encoding`: of the files that are not UTF-8.
};

/// Part of a column. Every cell is text, and a missing one is empty.
struct Cells {
  const std::int32_t* starts = nullptr;
  const char* bytes = nullptr;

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
  std::vector<std::string> utc_columns;  ///< Times that are in UTC, though their text does not say so.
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
  std::string_view cell(std::size_t column, std::size_t row) const;
};

/// Reads CSV and its kin, JSON, JSON Lines, Parquet, RSS or Atom, plain or compressed. The content decides which.
Table read_table(const Source& source, const TableOptions& options);
Table read_content(const Bytes& bytes, const TableOptions& options);

}  // namespace portent
