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

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!absl::ascii_isalpha(name[i])) continue;
    const bool goes_on = i > 0 && absl::ascii_isalpha(name[i - 1]) &&
                         !(absl::ascii_islower(name[i - 1]) && absl::ascii_isupper(name[i]));
    (goes_on ? words.back() : words.emplace_back()) += absl::ascii_tolower(name[i]);
  }
  return words;
}

bool has_word(std::string_view name, std::string_view list) {
  const std::vector<std::string> words = name_words(name);
  return std::ranges::find_first_of(words, usual_names(list)) != words.end();
}

bool is_among(std::string_view name, const std::vector<std::string>& names) {
  const std::string key = column_key(name);
  const std::size_t stem = key.find_last_not_of("0123456789") + 1;
  const std::string numbered = stem < key.size() ? key.substr(0, stem) + '#' : key;
  return std::ranges::any_of(names, [&](const std::string& other) {
    // Most differ in their first letter, which spares making their key.
    if (!key.empty() && absl::ascii_isalpha(other[0]) && absl::ascii_tolower(other[0]) != key[0]) return false;
    const std::string other_key = column_key(other);
    return other_key == key || other_key == numbered;
  });
}

}  // namespace portent
