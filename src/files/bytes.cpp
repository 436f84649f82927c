#include "files/bytes.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>
#include <arrow/util/utf8.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "core/text.hpp"
#include "files/arrow_check.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxUnpacked = std::size_t{8} << 30;

Bytes unpack(const Bytes& packed, arrow::Compression::type compression) {
  const auto codec = check(arrow::util::Codec::Create(compression), packed.name);
  const auto raw = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(packed.view));
  const auto stream = check(arrow::io::CompressedInputStream::Make(codec.get(), raw), packed.name);
  std::string content;
  constexpr std::int64_t kStep = 1 << 20;
  for (std::int64_t got = kStep; got > 0;) {
    const std::size_t size = content.size();
    if (size > kMaxUnpacked) throw Error(packed.name + ": unpacks to more than 8 GiB. Split it into several files.");
    content.resize(size + kStep);
    got = check(stream->Read(kStep, content.data() + size), packed.name + " is damaged or cut short");
    content.resize(size + got);
  }
  return own_bytes(packed.name, std::move(content));
}

Bytes read_raw(const std::string& path) {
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

}  // namespace

Bytes own_bytes(std::string name, std::string content) {
  const auto memory = std::make_shared<const std::string>(std::move(content));
  return {std::move(name), *memory, memory};
}

Bytes read_bytes(const std::string& path) {
  Bytes bytes = read_raw(path);
  if (bytes.view.starts_with("\x1f\x8b")) return unpack(bytes, arrow::Compression::GZIP);
  if (bytes.view.starts_with("\x28\xb5\x2f\xfd")) return unpack(bytes, arrow::Compression::ZSTD);
  if (bytes.view.starts_with("PK\x03\x04")) {
    throw Error(bytes.name + ": this is a workbook or a zip file. Save the sheet as CSV, or unzip it.");
  }
  return bytes;
}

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

std::string format_extension(std::string_view path) {
  const fs::path name = absl::AsciiStrToLower(path);
  const bool packed = name.extension() == ".gz" || name.extension() == ".zst";
  return (packed ? name.stem() : name).extension();
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths) {
  static const std::set<std::string> data_files{".csv",     ".tsv", ".tab", ".txt",  ".json", ".jsonl", ".ndjson",
                                                ".parquet", ".xml", ".rss", ".atom", ".js",   ".dat"};
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      files.push_back(path);
      continue;
    }
    std::set<std::string> found;
    for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
      // A study that was written beside its inputs is not one of them.
      if (entry->path().filename().string().starts_with('.') || fs::exists(entry->path() / "study.json", ignored)) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() && data_files.contains(format_extension(entry->path().string()))) {
        found.insert(entry->path());
      }
    }
    if (found.empty()) throw Error(path + ": the folder holds no CSV, JSON, Parquet or feed file.");
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace portent
