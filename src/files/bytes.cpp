#include "files/bytes.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/util/utf8.h>
#include <unicode/ucnv.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/text.hpp"
#include "files/arrow_check.hpp"
#include "files/unpacker.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

std::size_t first_bad_line(std::string_view text) {
  std::size_t number = 1;
  for (const std::string_view line : absl::StrSplit(text, line_end(text))) {
    if (!is_utf8(line)) break;
    ++number;
  }
  return number;
}

Bytes convert(const Bytes& bytes, const std::string& encoding) {
  if (bytes.view.size() > INT32_MAX / 3) throw Error(bytes.name + ": too large to convert. Save it as UTF-8.");
  std::string text(3 * bytes.view.size() + 1, '\0');
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t size = ucnv_convert("UTF-8", encoding.c_str(), text.data(), static_cast<std::int32_t>(text.size()),
                                         bytes.view.data(), static_cast<std::int32_t>(bytes.view.size()), &status);
  if (U_FAILURE(status)) {
    throw UsageError("--encoding " + excerpt(encoding) + " is unknown. Usual ones are windows-1252 and utf-16.");
  }
  text.resize(size);
  return own_bytes(bytes.name, std::move(text));
}

/// libarchive does not check it. A gzip file ends with the CRC and the size, modulo 2^32, of its last member.
bool fits_gzip_trailer(std::string_view packed, std::string_view content) {
  std::array<std::uint32_t, 2> trailer{};
  if (content.size() > UINT32_MAX || packed.size() < sizeof trailer) return true;
  std::memcpy(trailer.data(), packed.data() + packed.size() - sizeof trailer, sizeof trailer);
  const auto [crc, size] = trailer;
  return size <= content.size() &&
         crc == crc32_z(0, reinterpret_cast<const Bytef*>(content.data()) + content.size() - size, size);
}

}  // namespace

Bytes own_bytes(std::string name, std::string content) {
  const auto memory = std::make_shared<const std::string>(std::move(content));
  return {std::move(name), *memory, memory};
}

Bytes read_stored_bytes(const std::string& path) {
  std::error_code ignored;
  if (path != "-" && !fs::exists(path, ignored)) throw Error(path + ": no such file. Check the name and the folder.");
  if (path != "-" && fs::is_regular_file(path) && fs::file_size(path) > 0) {
    const auto file = check(arrow::io::MemoryMappedFile::Open(path, arrow::io::FileMode::READ), path);
    const auto buffer = check(file->ReadAt(0, check(file->GetSize(), path)), path);
    return {path, std::string_view(*buffer), buffer};
  }
  std::ostringstream content;
  content << std::ifstream(path == "-" ? "/dev/stdin" : path, std::ios::binary).rdbuf();
  return own_bytes(path == "-" ? "standard input" : path, std::move(content).str());
}

Bytes decompressed(Bytes bytes) {
  if (!is_compressed(bytes.view)) return bytes;
  Unpacker unpacker(bytes.view, bytes.name);
  std::string content = unpacker.next_file() ? unpacker.read_all() : "";
  if (bytes.view.starts_with("\x1f\x8b") && !fits_gzip_trailer(bytes.view, content))
    throw Error(bytes.name + " is damaged or cut short: its checksum is wrong. Fetch or pack it again.");
  return own_bytes(bytes.name, std::move(content));
}

bool has_utf16_mark(std::string_view text) { return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"); }

bool is_utf8(std::string_view text) {
  arrow::util::InitializeUTF8();
  return text.find('\0') == std::string_view::npos && arrow::util::ValidateUTF8(text);
}

Bytes as_utf8(Bytes bytes, const std::string& encoding) {
  bool valid = is_utf8(bytes.view);
  if (!valid && !encoding.empty()) {
    bytes = convert(bytes, encoding);
    valid = is_utf8(bytes.view);
  }
  if (!valid) {
    throw Error(absl::StrCat(
        bytes.name, ":", first_bad_line(bytes.view), ": the text is not ", encoding.empty() ? "UTF-8" : encoding,
        ". Save it as UTF-8, or name its encoding, such as --encoding windows-1252 or --encoding utf-16."));
  }
  while (bytes.view.starts_with("\ufeff")) bytes.view.remove_prefix(3);
  if (bytes.view.ends_with('\x1a')) bytes.view.remove_suffix(1);
  if (absl::StripLeadingAsciiWhitespace(bytes.view).empty()) {
    throw Error(bytes.name + ":1: the file is empty. It needs a header, such as time,text, and a row for each post.");
  }
  return bytes;
}

char line_end(std::string_view text) { return text.find('\n') == std::string_view::npos ? '\r' : '\n'; }

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), line_end(text));
}

}  // namespace portent
