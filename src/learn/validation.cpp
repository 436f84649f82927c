#include "learn/validation.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "learn/metrics.hpp"

namespace portent {
namespace {

/// A fixed order that owes nothing to the file's. std::shuffle differs between libraries; the engine does not.
std::vector<std::size_t> shuffled(std::size_t count) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(1);
  for (std::size_t i = count; i > 1; --i) std::swap(order[i - 1], order[random() % i]);
  return order;
}

/// Example i is in the list of `first[i]` if `second[i]` is the same, and is learnt from by folds that are neither.
std::vector<Fold> deal(std::size_t folds, const std::vector<std::size_t>& first,
                       const std::vector<std::size_t>& second) {
  std::vector<Fold> result(folds);
  for (const std::size_t i : shuffled(first.size())) {
    for (std::size_t fold = 0; fold < folds; ++fold) {
      if (first[i] == fold && second[i] == fold) result[fold].test.push_back(i);
      if (first[i] != fold && second[i] != fold) result[fold].train.push_back(i);
    }
  }
  const bool usable =
      std::ranges::none_of(result, [](const Fold& fold) { return fold.train.empty() || fold.test.empty(); });
  return usable ? result : std::vector<Fold>();
}

}  // namespace

std::vector<Fold> stratified_folds(std::span<const Example> examples) {
  std::vector<std::size_t> order = shuffled(examples.size());
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return examples[i].grade; });
  std::vector<std::size_t> folds(examples.size());
  for (std::size_t place = 0; place < order.size(); ++place) folds[order[place]] = place % kFolds;
  return deal(kFolds, folds, folds);
}

std::vector<Fold> folds_without_shared_events(std::span<const Example> examples) {
  std::map<std::string_view, std::size_t> fold_of;
  const auto fold = [&](std::string_view event) {
    return fold_of.try_emplace(event, fold_of.size() % kFolds).first->second;
  };
  std::vector<std::size_t> first(examples.size());
  std::vector<std::size_t> second(examples.size());
  for (const std::size_t i : shuffled(examples.size())) {
    first[i] = fold(examples[i].antecedent);
    second[i] = fold(examples[i].consequent);
  }
  const std::vector<Fold> folds = deal(kFolds, first, second);
  // Each tests on a ninth of the examples, and a list shorter than the metrics' depth tells nothing.
  constexpr std::size_t kShortestList = 10;
  return std::ranges::any_of(folds, [](const Fold& one) { return one.test.size() < kShortestList; })
             ? std::vector<Fold>()
             : folds;
}

std::vector<Fold> archive_folds(std::span<const Example> examples) {
  std::map<std::string_view, std::size_t> fold_of;
  std::vector<std::size_t> folds;
  for (const Example& example : examples)
    folds.push_back(fold_of.try_emplace(example.archive, fold_of.size()).first->second);
  return deal(fold_of.size(), folds, folds);
}

Quality test_fold(std::span<const Example> examples, const Fold& fold, const Preset& preset, std::size_t features) {
  std::vector<Example> known;
  known.reserve(fold.train.size());
  for (const std::size_t i : fold.train) known.push_back(examples[i]);
  const Forest forest = fit_forest(known, preset, features);
  std::vector<std::pair<double, int>> ranked;
  ranked.reserve(fold.test.size());
  for (const std::size_t i : fold.test) ranked.emplace_back(forest.score(examples[i].features), examples[i].grade);
  // Ties stay in the fold's shuffled order.
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, int>::first);
  std::vector<int> grades;
  grades.reserve(ranked.size());
  for (const auto& [score, grade] : ranked) grades.push_back(grade);
  return {ndcg(grades, 5), ndcg(grades, 10), err(grades, 10)};
}

}  // namespace portent
