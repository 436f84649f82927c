#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "learn/learning.hpp"
#include "store/grades.hpp"

namespace portent {

/// Graded episodes with their features, from any source.
struct Examples {
  std::vector<Example> rows;
  std::size_t features = kFeatureCount;  ///< Every source has the first so many.
  std::size_t left_out = 0;              ///< Grades for events that their study does not have.
};

/// Computes the features of graded episodes in a study.
Examples examples_in(const Study& study, std::span<const Grade> grades);

/// Each source is a study, a table with a `grade` column, or a file in RankLib's format. A table has the features as
/// columns, or else names events of the study in `study`. No sources means the built-in grades.
Examples read_examples(const std::vector<std::string>& sources, const std::filesystem::path& study = {},
                       const std::string& encoding = {});

/// The columns `archive`, `antecedent`, `consequent` and `grade`, then the features.
Frame examples_frame(const Examples& examples);
/// One query for each archive. Features are numbered from 1, and the events follow as a comment.
std::string ranklib_text(const Examples& examples);

}  // namespace portent
