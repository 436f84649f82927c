#include "tables/content.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/text.hpp"
#include "files/file_names.hpp"
#include "files/unpacker.hpp"
#include "tables/spmf_lines.hpp"
#include "tables/workbooks.hpp"

namespace portent {
namespace {

constexpr int kMaxZipDepth = 2;
constexpr std::size_t kSniffedBytes = 1 << 20;
constexpr const char* kIsDocument = "its name is not that of a table.";

void add_sheets(const std::string& name, std::vector<Worksheet> sheets, std::vector<Part>& parts) {
  std::erase_if(sheets, [](const Worksheet& sheet) { return sheet.rows.empty(); });
  if (sheets.empty()) throw Error(name + ": the workbook is empty. It needs a header, and a row for each post.");
  const bool is_alone = sheets.size() == 1;
  for (Worksheet& sheet : sheets) {
    Part& part = parts.emplace_back();
    part.bytes.name = is_alone ? name : absl::StrCat(name, "[", sheet.name, "]");
    part.may_be_stray = !is_alone;
    if (sheet.is_hidden && !is_alone) part.left_out = "the sheet is hidden.";
    part.sheet = std::make_shared<const Worksheet>(std::move(sheet));
  }
}

/// Documents and pictures are listed, but not unpacked.
ZipParts unpack_files(const Bytes& bundle) {
  ZipParts files;
  Unpacker unpacker(bundle.view, bundle.name);
  while (const auto path = unpacker.next_file()) {
    const FileKind kind = file_kind(*path);
    if (kind == FileKind::Litter) continue;
    const std::string name = absl::StrCat(bundle.name, "/", *path);
    files[*path] = own_bytes(name, kind == FileKind::Document ? "" : unpacker.read_all());
  }
  return files;
}

void add_parts(const Bytes& bytes, FileKind kind, int depth, std::vector<Part>& parts) {
  if (!is_bundle(bytes.view)) {
    parts.push_back({.bytes = bytes, .may_be_stray = kind != FileKind::Table});
    return;
  }
  if (depth > kMaxZipDepth) throw Error(bytes.name + ": zips lie in one another past the limit of 3. Unzip it first.");
  const ZipParts files = unpack_files(bytes);
  if (files.contains("xl/workbook.xml")) return add_sheets(bytes.name, read_xlsx(bytes.name, files), parts);
  if (files.contains("content.xml") && files.contains("mimetype"))
    return add_sheets(bytes.name, read_ods(bytes.name, files), parts);
  if (files.empty()) throw Error(bytes.name + ": there is no file in it.");
  for (const auto& [path, file] : files) {
    if (file_kind(path) == FileKind::Document) {
      parts.push_back({.bytes = file, .left_out = kIsDocument});
    } else {
      add_parts(decompressed(file), file_kind(path), depth + 1, parts);
    }
  }
}

bool starts_as_xml(std::string_view bytes) {
  using namespace std::string_view_literals;
  return absl::StripLeadingAsciiWhitespace(absl::StripPrefix(bytes, "\ufeff")).starts_with("<?xml") ||
         bytes.starts_with("\xff\xfe<\0"sv) || bytes.starts_with("\xfe\xff\0<"sv);
}

bool starts_as_tick_lines(std::string_view text) {
  for (const std::string_view line : absl::StrSplit(text.substr(0, kSniffedBytes), '\n', absl::SkipWhitespace())) {
    if (is_remark(line)) continue;
    return line.find_first_not_of("0123456789 \t\r|") == std::string_view::npos || has_utilities(line) ||
           is_whole_sequence(line);
  }
  return false;
}

Format text_format(const Bytes& text, bool allows_tick_lines) {
  const std::string extension = format_extension(text.name);
  if (allows_tick_lines && (extension == ".dat" || extension == ".spmf" || starts_as_tick_lines(text.view)))
    return Format::TickLines;
  const std::string_view start = absl::StripLeadingAsciiWhitespace(text.view);
  if ((extension == ".jsonl" || extension == ".ndjson") && !start.starts_with('[')) return Format::JsonLines;
  // A header may start with a bracket, as in "[id],time", but no name follows it as JSON's first record or key does.
  const bool is_named_delimited = extension == ".csv" || extension == ".tsv" || extension == ".tab";
  const std::string_view inside = absl::StripLeadingAsciiWhitespace(start.substr(1));
  if (start.starts_with('{') && (inside.starts_with('"') || !is_named_delimited)) return Format::Json;
  if (start.starts_with('[') && (inside.starts_with('{') || !is_named_delimited)) return Format::Json;
  if (is_named_delimited) return Format::Delimited;
  return start.starts_with("window.") ? Format::Json : start.starts_with('<') ? Format::Feed : Format::Delimited;
}

}  // namespace

std::optional<Format> parse_format(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Format>, 7> kNames{{{"csv", Format::Csv},
                                                                       {"tsv", Format::Tsv},
                                                                       {"json", Format::Json},
                                                                       {"jsonl", Format::JsonLines},
                                                                       {"parquet", Format::Parquet},
                                                                       {"feed", Format::Feed},
                                                                       {"spmf", Format::TickLines}}};
  if (name.empty()) return std::nullopt;
  for (const auto& [known, format] : kNames) {
    if (known == name) return format;
  }
  throw UsageError("--format " + excerpt(name) + " is unknown. Give csv, tsv, json, jsonl, parquet, feed or spmf.");
}

std::vector<Part> open_parts(const std::string& path, bool is_named) {
  const FileKind kind = is_named ? FileKind::Table : file_kind(std::filesystem::path(path).filename().native());
  if (kind == FileKind::Document) return {{.bytes = {path}, .left_out = kIsDocument}};
  std::vector<Part> parts;
  add_parts(read_bytes(path), kind, 0, parts);
  return parts;
}

Content decode(const Part& part, const Decoding& decoding) {
  const Bytes& bytes = part.bytes;
  if (part.sheet) return {Format::Worksheet, bytes, part.sheet};
  std::optional<Format> format = decoding.format;
  if (!format && bytes.view.starts_with("PAR1")) format = Format::Parquet;
  if (!format && starts_as_xml(bytes.view)) format = Format::Feed;
  if (format == Format::Parquet || format == Format::Feed) return {*format, bytes};
  if (bytes.view.starts_with("\xd0\xcf\x11\xe0"))
    throw Error(bytes.name + ": this is an old .xls workbook, or one with a password. Save it as plain .xlsx or CSV.");
  if (part.may_be_stray) {
    const std::string_view start = bytes.view.substr(0, kSniffedBytes);
    if (absl::StripAsciiWhitespace(start).empty()) throw NotData(bytes.name + ": the file is empty.");
    if (start.find('\0') != std::string_view::npos && !has_utf16_mark(start) && decoding.encoding.empty())
      throw NotData(bytes.name + ": this is neither text nor a format that Portent reads.");
  }
  const Bytes text = as_utf8(bytes, decoding.encoding);
  return {format ? *format : text_format(text, decoding.allows_tick_lines), text};
}

Content read_content(const std::string& path, const Decoding& decoding) {
  std::vector<Part> parts = open_parts(path);
  std::erase_if(parts, [](const Part& part) { return !part.left_out.empty(); });
  if (parts.empty() || (parts.size() > 1 && !parts[0].sheet))
    throw Error(absl::StrCat(path, ": holds ", counted(parts.size(), "table"), ", and one is needed. Unzip it first."));
  return decode(parts[0], decoding);
}

}  // namespace portent
