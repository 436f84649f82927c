#include "query/grading.hpp"

#include <absl/strings/str_cat.h>

#include <cmath>

#include "query/lookup.hpp"
#include "store/grades.hpp"

namespace portent {

void grade_episode(const Study& study, std::string_view antecedent, std::string_view consequent, double grade) {
  if (!std::isnan(grade) && !is_grade(grade))
    throw UsageError(absl::StrCat(grade, " is not a grade. Give a whole number from 0 to 4."));
  const std::string first = event_name(look_up_event(study, antecedent).event);
  const std::string second = event_name(look_up_event(study, consequent).event);
  set_grade(study, first, second, std::isnan(grade) ? std::nullopt : std::optional(static_cast<int>(grade)));
}

}  // namespace portent
