#include "learn/learning.hpp"

#include <LightGBM/c_api.h>
#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <memory>
#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"
#include "learn/metrics.hpp"

namespace portent {
namespace {

constexpr Preset kDefault{
    .trees = 150, .leaves = 64, .least_in_leaf = 4, .features_per_split = 0.3, .learns_gain = true, .monotone = true};
constexpr Preset kPaper{.trees = 300, .leaves = 100, .least_in_leaf = 1, .features_per_split = 0.3};
constexpr Preset kAdjustment{.trees = 60, .leaves = 32, .least_in_leaf = 2, .features_per_split = 0.3};
/// With this many of a user's grades, their forest counts half.
constexpr double kHalfTrust = 10;
/// Fewer leave a tree's sample nothing to split.
constexpr std::size_t kFewestToSplit = 4;

void check(int status) {
  if (status != 0) throw Error(absl::StrCat("training failed: ", LGBM_GetLastError()));
}

/// Keeps the forest sensible on archives unlike those that it learnt from.
std::string monotone_setting(std::size_t features) {
  std::vector<int> directions(kFeatureCount);
  for (const Feature feature :
       {kConcretenessAntecedent, kConcretenessConsequent, kDramaAntecedent, kDramaConsequent, kLesserAppeal,
        kTopicDistance, kHitRate, kStreak, kSurprise, kPromise, kHits, kRecord, kLesserConcreteness, kTotalFame})
    directions[feature] = 1;
  directions[kSameStory] = -1;
  directions.resize(features);
  // LightGBM has no other method where a split sees only some of the features.
  return " monotone_constraints_method=basic monotone_constraints=" + absl::StrJoin(directions, ",");
}

/// LightGBM replaces a setting that is at odds with another, and says so only among its chatter about each tree. The
/// model lists those that it used.
void refuse_changed_settings(std::string_view settings, std::string_view model) {
  for (const std::string_view setting : absl::StrSplit(settings, ' ')) {
    const auto [name, given] = std::pair<std::string_view, std::string_view>(absl::StrSplit(setting, '='));
    const std::string_view value = given == "true" ? "1" : given == "false" ? "0" : given;
    if (!absl::StrContains(model, absl::StrCat("[", name, ": ", value, "]")))
      throw Error(absl::StrCat("training failed: LightGBM did not take the setting ", setting, "."));
  }
}

/// The model in LightGBM's text format. One thread, since trees this small gain nothing from more.
std::string run_lightgbm(const std::vector<float>& matrix, const std::vector<float>& targets, const Preset& preset) {
  // LightGBM samples without replacement; 63.2% is the share of distinct examples in a bootstrap sample.
  const std::string settings = absl::StrCat(
      "boosting=rf objective=regression bagging_freq=1 bagging_fraction=0.632 min_data_in_bin=1 "
      "feature_pre_filter=false "
      "use_missing=false seed=1 deterministic=true force_col_wise=true num_threads=1 verbosity=-1 num_leaves=",
      preset.leaves, " min_data_in_leaf=", preset.least_in_leaf, " feature_fraction_bynode=", preset.features_per_split,
      preset.monotone ? monotone_setting(matrix.size() / targets.size()) : "");
  const auto rows = static_cast<std::int32_t>(targets.size());
  void* handle = nullptr;
  check(LGBM_DatasetCreateFromMat(matrix.data(), C_API_DTYPE_FLOAT32, rows, static_cast<int>(matrix.size() / rows), 1,
                                  settings.c_str(), nullptr, &handle));
  const std::unique_ptr<void, decltype(&LGBM_DatasetFree)> dataset(handle, LGBM_DatasetFree);
  check(LGBM_DatasetSetField(dataset.get(), "label", targets.data(), rows, C_API_DTYPE_FLOAT32));
  check(LGBM_BoosterCreate(dataset.get(), settings.c_str(), &handle));
  const std::unique_ptr<void, decltype(&LGBM_BoosterFree)> booster(handle, LGBM_BoosterFree);
  for (int tree = 0, finished = 0; tree < preset.trees; ++tree)
    check(LGBM_BoosterUpdateOneIter(booster.get(), &finished));
  std::string text;
  for (std::int64_t size = 1; text.size() < static_cast<std::size_t>(size);) {
    text.resize(size);
    check(LGBM_BoosterSaveModelToString(booster.get(), 0, -1, 0, size, &size, text.data()));
  }
  refuse_changed_settings(settings, text);
  return text;
}

/// One tree of that text. It has no nodes if it has no split.
Forest parse_tree(std::string_view text) {
  absl::flat_hash_map<std::string_view, std::vector<double>> fields;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    const std::pair<std::string_view, std::string_view> field = absl::StrSplit(line, '=');
    for (const std::string_view word : absl::StrSplit(field.second, ' ')) {
      if (double number = 0; absl::SimpleAtod(word, &number)) fields[field.first].push_back(number);
    }
  }
  if (!fields.contains("threshold")) return {};
  Forest tree{.roots = {0}};
  // LightGBM numbers the splits from 0 and the leaves from −1 down.
  std::vector<int> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int id = queue[next];
    const auto field = [&](const char* name) { return fields.at(name).at(id < 0 ? ~id : id); };
    if (id < 0) {
      tree.nodes.push_back({static_cast<float>(field("leaf_value"))});
      continue;
    }
    auto threshold = static_cast<float>(field("threshold"));
    if (threshold > field("threshold")) threshold = std::nextafter(threshold, -INFINITY);
    tree.nodes.push_back({static_cast<float>(field("internal_value")), threshold,
                          static_cast<std::uint32_t>(field("split_feature")),
                          static_cast<std::uint32_t>(queue.size())});
    queue.push_back(static_cast<int>(field("left_child")));
    queue.push_back(static_cast<int>(field("right_child")));
  }
  return tree;
}

Forest fit(std::span<const Example> examples, const std::vector<float>& targets, const Preset& preset,
           std::size_t features) {
  std::vector<float> matrix;
  bool varies = false;
  for (const Example& example : examples) {
    for (std::size_t feature = 0; feature < features; ++feature) {
      matrix.push_back(static_cast<float>(example.features[feature]));
      varies |= matrix.back() != matrix[feature];
    }
  }
  std::vector<Forest> trees;
  if (varies && examples.size() >= kFewestToSplit) {
    const std::string text = run_lightgbm(matrix, targets, preset);
    for (const std::string_view part : absl::StrSplit(text.substr(0, text.find("end of trees")), "\nTree=")) {
      if (Forest tree = parse_tree(part); !tree.nodes.empty()) trees.push_back(std::move(tree));
    }
  }
  if (trees.empty()) {
    const double mean = std::accumulate(targets.begin(), targets.end(), 0.0) / static_cast<double>(targets.size());
    return {{0}, {{static_cast<float>(mean)}}};
  }
  Forest forest;
  for (const Forest& tree : trees) forest.add(tree, 1.0 / static_cast<double>(trees.size()));
  return forest;
}

/// From 0 to 4, like the grade.
float target(int grade, const Preset& preset) {
  const double gain = kTopGrade * (std::exp2(grade) - 1) / (std::exp2(kTopGrade) - 1);
  return static_cast<float>(preset.learns_gain ? (grade + gain) / 2 : grade);
}

}  // namespace

Preset find_preset(std::string_view name) {
  if (name == "default") return kDefault;
  if (name == "paper") return kPaper;
  throw UsageError("--preset " + excerpt(name) + " is unknown. Choose default or paper.");
}

Forest fit_forest(std::span<const Example> examples, const Preset& preset, std::size_t features) {
  std::vector<float> targets;
  for (const Example& example : examples) targets.push_back(target(example.grade, preset));
  return examples.empty() ? Forest{} : fit(examples, targets, preset, features);
}

Forest adjust_forest(Forest base, std::span<const Example> examples) {
  if (examples.empty()) return base;
  std::vector<float> errors;
  for (const Example& example : examples)
    errors.push_back(target(example.grade, kDefault) - static_cast<float>(base.score(example.features)));
  const auto count = static_cast<double>(examples.size());
  base.add(fit(examples, errors, kAdjustment, kFeatureCount), count / (count + kHalfTrust));
  return base;
}

}  // namespace portent
