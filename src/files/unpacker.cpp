#include "files/unpacker.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>

#include "core/error.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxUnpacked = std::size_t{8} << 30;
constexpr std::size_t kPieceBytes = 1 << 20;
/// Enough to tell how well a file packs.
constexpr std::size_t kBytesBetweenChecks = 128 << 20;

bool has_at(std::string_view bytes, std::size_t offset, std::string_view mark) {
  return bytes.size() >= offset && bytes.substr(offset).starts_with(mark);
}

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\x03\x04"); }

}  // namespace

bool is_compressed(std::string_view bytes) {
  return bytes.starts_with("\x1f\x8b") || bytes.starts_with("\x28\xb5\x2f\xfd") || bytes.starts_with("\3757zXZ") ||
         (bytes.starts_with("BZh") && has_at(bytes, 4, "1AY&SY"));
}

bool is_bundle(std::string_view bytes) { return is_zip(bytes) || (has_at(bytes, 257, "ustar") && bytes[99] == '\0'); }

Unpacker::Unpacker(std::string_view packed, std::string name)
    : archive_(archive_read_new(), archive_read_free),
      name_(std::move(name)),
      packed_size_(packed.size()),
      piece_(kPieceBytes, '\0') {
  archive* reader = archive_.get();
  if (is_zip(packed)) {
    archive_read_support_format_zip(reader);
  } else if (is_bundle(packed)) {
    archive_read_support_format_tar(reader);
  } else {
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_raw, archive_read_support_format_empty})
      support(reader);
  }
  if (archive_read_open_memory(reader, packed.data(), packed.size()) != ARCHIVE_OK) fail();
}

void Unpacker::fail() const {
  const char* cause = archive_error_string(archive_.get());
  throw Error(absl::StrCat(name_, " is damaged or cut short", cause != nullptr ? ": " : "",
                           cause != nullptr ? cause : "", ". Fetch or pack it again."));
}

std::optional<std::string> Unpacker::next_file() {
  // libarchive gives names in the locale's encoding, and has none for é in the "C" locale.
  static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const absl::Cleanup restore = [earlier = uselocale(utf8)] { uselocale(earlier); };
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN) fail();
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) return "";
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    if (archive_entry_is_encrypted(entry) != 0) throw Error(name_ + ": the file has a password. Unzip it first.");
    const char* path = archive_entry_pathname(entry);
    return path != nullptr ? path : "unnamed";
  }
}

std::string_view Unpacker::read_piece() {
  const la_ssize_t size = archive_read_data(archive_.get(), piece_.data(), piece_.size());
  if (size < 0) fail();
  return std::string_view(piece_).substr(0, size);
}

void Unpacker::refuse_if_growing_too_large() {
  const auto consumed = std::min<std::size_t>(archive_filter_bytes(archive_.get(), -1), packed_size_);
  const double ratio = static_cast<double>(unpacked_ - unpacked_at_check_) /
                       std::max(1.0, static_cast<double>(consumed) - static_cast<double>(consumed_at_check_));
  if (static_cast<double>(unpacked_) + ratio * static_cast<double>(packed_size_ - consumed) > kMaxUnpacked)
    throw Error(name_ + ": unpacks to more than the limit of 8 GiB. Split it into several files, or unpack it first.");
  unpacked_at_check_ = unpacked_;
  consumed_at_check_ = consumed;
}

std::string Unpacker::read_all() {
  std::string content;
  for (std::string_view piece; !(piece = read_piece()).empty();) {
    unpacked_ += piece.size();
    if (unpacked_ - unpacked_at_check_ >= kBytesBetweenChecks) refuse_if_growing_too_large();
    content += piece;
  }
  return content;
}

}  // namespace portent
