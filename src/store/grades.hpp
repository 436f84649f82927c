#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/study.hpp"

namespace portent {

/// A user's grade for an episode, from 0 (dull) to 4 (would pass it on at once).
struct Grade {
  std::string antecedent;
  std::string consequent;
  int grade;

  bool operator==(const Grade&) const = default;
};

/// Stores a grade, or with none removes it. The events are named as `top` names them. Committed when it returns.
void set_grade(const Study& study, std::string_view antecedent, std::string_view consequent, std::optional<int> grade);

/// In order of their events' names. A folder without a file of grades has none.
std::vector<Grade> read_grades(const std::filesystem::path& folder);
inline std::vector<Grade> read_grades(const Study& study) { return read_grades(study.folder()); }

}  // namespace portent
