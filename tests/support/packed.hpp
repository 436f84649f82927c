#pragma once

#include <string>
#include <utility>
#include <vector>

namespace portent {

/// A zip, or with "ustar" a tar, of these paths and contents.
std::string bundled(const std::vector<std::pair<std::string, std::string>>& files, const char* format = "zip");

/// `method` is gzip, bzip2, xz or zstd.
std::string compressed(const std::string& content, const char* method);

}  // namespace portent
