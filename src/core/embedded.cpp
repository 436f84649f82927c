#include "core/embedded.hpp"

#include <absl/strings/str_split.h>

namespace portent {

std::vector<std::vector<std::string_view>> embedded_rows(std::string_view name) {
  std::vector<std::vector<std::string_view>> rows;
  for (const std::string_view line : absl::StrSplit(embedded(name), '\n', absl::SkipEmpty())) {
    if (line.front() != '#') rows.emplace_back(absl::StrSplit(line, '\t'));
  }
  return rows;
}

}  // namespace portent
