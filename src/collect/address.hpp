#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace portent {

/// The address of a source without what may be secret in it: the user and password, and the value of each parameter
/// that is not known to be harmless.
class PublicAddress {
 public:
  explicit PublicAddress(std::string_view source);

  const std::string& text() const { return text_; }
  /// A private feed may repeat its token in its title and links.
  std::string without_secrets(std::string_view other) const;

 private:
  std::string text_;
  std::vector<std::pair<std::string, std::string>> replacements_;
};

}  // namespace portent
