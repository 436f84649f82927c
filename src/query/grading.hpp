#pragma once

#include <string_view>

#include "store/study.hpp"

namespace portent {

/// Grades an episode whose events are in a user's words. NaN, which a blank cell gives, removes the grade.
void grade_episode(const Study& study, std::string_view antecedent, std::string_view consequent, double grade);

}  // namespace portent
