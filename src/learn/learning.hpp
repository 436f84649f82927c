#pragma once

#include <span>
#include <string>
#include <vector>

#include "rank/forest.hpp"

namespace portent {

/// A graded episode. The names may be empty.
struct Example {
  std::string archive;
  std::string antecedent;
  std::string consequent;
  int grade = 0;
  Features features{};
};

/// The settings of a random forest.
struct Preset {
  int trees;
  int leaves;
  int least_in_leaf;
  double features_per_split;
  bool learns_gain;  ///< Aims at a blend of the grade and NDCG's gain, which makes more of the best episodes.
  bool monotone;     ///< A better record or a more vivid event never lowers the score.
};

/// "default", or "paper" for RankLib's defaults.
Preset find_preset(std::string_view name);

/// Fits a point-wise random forest on the first `features` features. The same examples give the same forest.
Forest fit_forest(std::span<const Example> examples, const Preset& preset, std::size_t features = kFeatureCount);

/// `base`, and a small forest that has learnt where the examples differ from it. The fewer they are, the less it
/// counts.
Forest adjust_forest(Forest base, std::span<const Example> examples);

}  // namespace portent
