#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace portent {

/// A column's name without what users vary: letter case, spaces, `_` and `-`.
std::string column_key(std::string_view name);

/// The words of a name, in lower case: "pub" and "time" for pubTime or PUB_TIME.
std::vector<std::string> name_words(std::string_view name);

/// Whether one of the name's words is in that list of data/io/columns.tsv.
bool has_word(std::string_view name, std::string_view list);

/// The names that a column with this role ("time", "text", ...) usually has, best first.
const std::vector<std::string>& usual_names(std::string_view role);

/// Whether `name` is one of `names`, by column_key. A final # in one of those stands for any number.
bool is_among(std::string_view name, const std::vector<std::string>& names);

}  // namespace portent
