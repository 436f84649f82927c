#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "files/bytes.hpp"
#include "tables/worksheet.hpp"

// The one step that decides what format a file has, and takes off what is wrapped round it.
namespace portent {

enum class Format : std::uint8_t { Delimited, Csv, Tsv, Json, JsonLines, Parquet, Feed, Worksheet, TickLines };

/// `--format`; nothing for an empty name.
std::optional<Format> parse_format(std::string_view name);

/// A file that is no table of the kind asked for, rather than a faulty one. In a folder it may be a mere stray.
struct NotData : Error {
  using Error::Error;
};

/// A file, a file in a zip, or a sheet of a workbook.
struct Part {
  Bytes bytes;  ///< Without compression. Its name is "news.zip/2012.csv", or "news.xlsx[2012]" among several sheets.
  std::shared_ptr<const Worksheet> sheet;
  bool may_be_stray = false;  ///< Nobody named it, and nothing says that it is a table.
  std::string left_out;       ///< Why it was not opened, if so.
};

/// `is_named` is false for a file that turned up in a folder.
std::vector<Part> open_parts(const std::string& path, bool is_named = true);

struct Decoding {
  std::optional<Format> format;
  std::string encoding;  ///< Of the files that are not UTF-8.
  bool allows_tick_lines = false;
};

/// A part, ready for the reader of its format. Text is in UTF-8, except a feed's, which may declare its own encoding.
struct Content {
  Format format;
  Bytes bytes;
  std::shared_ptr<const Worksheet> sheet;
};

Content decode(const Part& part, const Decoding& decoding);

/// The content of a file that should hold one table. Of a workbook, that is the first sheet.
Content read_content(const std::string& path, const Decoding& decoding);

}  // namespace portent
