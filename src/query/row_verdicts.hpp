#pragma once

#include <span>

#include "store/study.hpp"

namespace portent {

/// An episode of the study's own window, with its odds in the search through all pairs.
struct JudgedRow {
  std::string_view antecedent;
  std::string_view consequent;
  std::uint32_t support;
  Odds odds;
};

/// A row of a table of episodes, which must outlive it.
JudgedRow judged_row(const Frame& episodes, std::size_t row, double q_value);

/// The label that each one's own page has. Events are counted only where that could change it.
std::vector<std::string_view> row_verdicts(const Study& study, std::span<const JudgedRow> rows);

}  // namespace portent
