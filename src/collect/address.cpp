#include "collect/address.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/word_table.hpp"

namespace portent {
namespace {

/// A shorter value, such as the 5 of id=5, is as likely in another address by chance.
constexpr std::size_t kShortestEcho = 6;

/// The length of "user:password@" at the start. The password may hold characters that should have been escaped.
std::size_t credentials_length(std::string_view rest) {
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?#"));
  if (const std::size_t at = authority.rfind('@'); at != std::string_view::npos) return at + 1;
  const std::size_t colon = authority.rfind(':');
  const bool ends_in_no_port = colon != std::string_view::npos && !authority.starts_with('[') &&
                               authority.find_first_not_of("0123456789", colon + 1) != std::string_view::npos;
  return ends_in_no_port ? rest.rfind('@') + 1 : 0;
}

}  // namespace

PublicAddress::PublicAddress(std::string_view source) {
  static const WordTable parameters("io/addresses.tsv");
  const std::size_t scheme = source.find("://");
  text_ = source.substr(0, scheme != std::string_view::npos ? scheme + 3 : source.starts_with('@') ? 1 : 0);
  std::string_view rest = source.substr(text_.size());
  if (const std::size_t length = credentials_length(rest); length > 0) {
    replacements_.emplace_back(absl::StrCat("//", rest.substr(0, length)), "//");
    rest.remove_prefix(length);
  }
  const std::size_t query = rest.find('?');
  text_ += rest.substr(0, query);
  if (query == std::string_view::npos) return;
  const char* separator = "?";
  for (const std::string_view parameter : absl::StrSplit(rest.substr(query + 1), '&')) {
    const std::string_view name = parameter.substr(0, parameter.find('=') + 1);
    const bool is_public =
        !name.empty() &&
        std::ranges::count(parameters["public"], absl::AsciiStrToLower(name.substr(0, name.size() - 1))) > 0;
    const std::string shown = is_public ? std::string(parameter) : absl::StrCat(name, "***");
    absl::StrAppend(&text_, std::exchange(separator, "&"), shown);
    if (!is_public && parameter.size() >= name.size() + kShortestEcho) replacements_.emplace_back(parameter, shown);
  }
}

std::string PublicAddress::without_secrets(std::string_view other) const {
  return absl::StrReplaceAll(other, replacements_);
}

}  // namespace portent
