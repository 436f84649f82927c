#pragma once

#include <string_view>

#include "store/study.hpp"

namespace portent {

/// All the occurrences and misses of an episode, with a row for each and its leading headlines.
Frame evidence_table(const Study& study, std::string_view antecedent, std::string_view consequent);

}  // namespace portent
