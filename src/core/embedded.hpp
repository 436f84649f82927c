#pragma once

#include <string_view>
#include <vector>

namespace portent {

/// The bytes of the file `data/<name>`, linked into the library and aligned to 64 bytes.
std::string_view embedded(std::string_view name);

/// The tab-separated fields of each line of an embedded word list, less blank lines and `#` comments.
std::vector<std::vector<std::string_view>> embedded_rows(std::string_view name);

}  // namespace portent
