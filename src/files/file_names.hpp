#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace portent {

/// What a name says of a file that turned up in a folder or a zip.
enum class FileKind : std::uint8_t {
  Table,     ///< Meant as data.
  Unknown,   ///< Its content must tell.
  Document,  ///< A README, a picture, a script.
  Litter,    ///< Hidden, or left by some program.
};

/// `path` is relative to the folder or zip.
FileKind file_kind(std::string_view path);

/// A path's extension in lower case, without that of its compression: ".csv" for "News.CSV.gz".
std::string format_extension(std::string_view path);

}  // namespace portent
