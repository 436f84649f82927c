#pragma once

#include <string>
#include <vector>

#include "query/top.hpp"

// What is worth saying about a study or a list as a whole, in every shell.
namespace portent {

/// Whether any of a study's episodes beats luck, or why that cannot be told. Empty where there is nothing to judge.
std::string luck_summary(const Manifest& manifest);

/// Whether an archive of headlines has too few episodes for a first page worth reading.
bool is_thin(const Manifest& manifest);

/// The events that a query names and that are too rare to be in any episode.
std::vector<History> rare_events(const Study& study, const TopQuery& query);

}  // namespace portent
