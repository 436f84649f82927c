#pragma once

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string_view>

// The kinds of line in the files that SPMF reads.
namespace portent {

inline bool is_remark(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with('@');
}

/// SPMF's "1 3:9:4 5" gives the items, their total utility, and each one's.
inline bool has_utilities(std::string_view line) {
  return line.find(':') != std::string_view::npos && std::ranges::count(line, ':') == 2 &&
         line.find_first_not_of("0123456789 \t\r:") == std::string_view::npos;
}

inline bool is_whole_sequence(std::string_view line) {
  return absl::StripTrailingAsciiWhitespace(line).ends_with(" -2") && line.find(" -1 ") != std::string_view::npos;
}

}  // namespace portent
