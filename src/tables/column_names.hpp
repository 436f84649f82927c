#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace portent {

/// A column's name without what users vary: letter case, spaces, `_` and `-`.
std::string column_key(std::string_view name);

/// The names that a column with this role ("time", "text", ...) usually has, best first.
const std::vector<std::string>& usual_names(std::string_view role);

/// Whether `name` is one of `names`, by column_key. A final # in one of those stands for any number.
bool is_among(std::string_view name, const std::vector<std::string>& names);

}  // namespace portent
