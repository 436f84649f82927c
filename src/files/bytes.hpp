#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace portent {

/// A file's content, mapped where it can be.
struct Bytes {
  std::string name;
  std::string_view view;
  std::shared_ptr<const void> memory;
};

Bytes own_bytes(std::string name, std::string content);

/// Reads a file or, for "-", standard input, as it is stored.
Bytes read_stored_bytes(const std::string& path);

/// Undoes gzip, bzip2, xz or zstd.
Bytes decompressed(Bytes bytes);

inline Bytes read_bytes(const std::string& path) { return decompressed(read_stored_bytes(path)); }

/// Whether this is valid UTF-8 without a null, which would be a sign of UTF-16.
bool is_utf8(std::string_view text);
bool has_utf16_mark(std::string_view text);

/// The content as UTF-8 without a byte-order mark. `encoding` is that of content that is not UTF-8 already.
Bytes as_utf8(Bytes bytes, const std::string& encoding);

/// A line feed, or a carriage return in a text that has none.
char line_end(std::string_view text);

/// The number of the line that holds the byte at `offset`.
std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace portent
