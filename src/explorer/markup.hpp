#pragma once

#include <absl/strings/str_replace.h>

#include <string>
#include <string_view>

namespace portent {

/// A user's text as it may stand in HTML or SVG, between tags or in a quoted attribute.
inline std::string escaped(std::string_view text) {
  return absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

}  // namespace portent
