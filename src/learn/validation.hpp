#pragma once

#include <span>
#include <string>
#include <vector>

#include "learn/learning.hpp"

namespace portent {

constexpr std::size_t kFolds = 3;

/// Positions of the examples to learn from, and of those that make one ranked list. Where a fold would lack either,
/// the functions below give no folds.
struct Fold {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;
};

/// Each fold has a third of each grade.
std::vector<Fold> stratified_folds(std::span<const Example> examples);
/// The events are dealt into thirds. A list has the episodes within one third, and is learnt from those outside it.
std::vector<Fold> folds_without_shared_events(std::span<const Example> examples);
/// Each archive in turn is the list.
std::vector<Fold> archive_folds(std::span<const Example> examples);

struct Quality {
  double ndcg5;
  double ndcg10;
  double err10;
};

/// Trains on the first `features` features, and ranks the fold's list.
Quality test_fold(std::span<const Example> examples, const Fold& fold, const Preset& preset, std::size_t features);

}  // namespace portent
