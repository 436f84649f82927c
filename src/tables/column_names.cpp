#include "tables/column_names.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <map>

#include "core/embedded.hpp"

namespace portent {

std::string column_key(std::string_view name) {
  std::string key;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name.substr(i).starts_with("\u00a0")) {
      ++i;
    } else if (!absl::ascii_isspace(name[i]) && name[i] != '_' && name[i] != '-') {
      key += absl::ascii_tolower(name[i]);
    }
  }
  return key;
}

const std::vector<std::string>& usual_names(std::string_view role) {
  static const auto names = [] {
    std::map<std::string_view, std::vector<std::string>> result;
    for (const auto& row : embedded_rows("io/columns.tsv")) result[row[0]] = {row.begin() + 1, row.end()};
    return result;
  }();
  return names.at(role);
}

bool is_among(std::string_view name, const std::vector<std::string>& names) {
  const std::string key = column_key(name);
  const std::size_t stem = key.find_last_not_of("0123456789") + 1;
  const std::string numbered = stem < key.size() ? key.substr(0, stem) + '#' : key;
  return std::ranges::any_of(names, [&](const std::string& other) {
    const std::string other_key = column_key(other);
    return other_key == key || other_key == numbered;
  });
}

}  // namespace portent
