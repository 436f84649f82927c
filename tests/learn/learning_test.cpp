#include "learn/learning.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "learn/metrics.hpp"
#include "learn/validation.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

TEST(Metrics, MatchTheirDefinitions) {
  const std::vector<int> grades{2, 4, 0, 1};
  EXPECT_DOUBLE_EQ(ndcg(grades, 2), (3 + 15 / std::log2(3)) / (15 + 3 / std::log2(3)));
  EXPECT_DOUBLE_EQ(ndcg(grades, 10), (3 + 15 / std::log2(3) + 1 / std::log2(5)) / (15 + 3 / std::log2(3) + 0.5));
  EXPECT_DOUBLE_EQ(err(grades, 10), 3.0 / 16 + 13.0 / 16 * 15 / 16 / 2 + 13.0 / 16 / 16 / 16 / 4);
  EXPECT_EQ(ndcg(std::vector{0, 0}, 10), 0);
}

/// The grade follows `lift`, the seventh feature; the others are noise.
std::vector<Example> invented_examples(int count) {
  std::mt19937 random(1);
  std::vector<Example> examples;
  for (int i = 0; i < count; ++i) {
    Example example{std::to_string(i % 3), std::to_string(random() % 30), std::to_string(30 + random() % 30)};
    for (double& value : example.features) value = static_cast<double>(random() % 1000) / 200;
    example.grade = static_cast<int>(example.features[kHlift]);
    examples.push_back(example);
  }
  return examples;
}

TEST(Forest, LearnsARuleAndSaysWhichFeatureMovedTheScore) {
  const std::vector<Example> examples = invented_examples(200);
  const Forest forest = fit_forest(examples, {40, 16, 1, 0.5});
  EXPECT_EQ(forest_bytes(forest), forest_bytes(fit_forest(examples, {40, 16, 1, 0.5})));
  Features features = examples[0].features;
  for (const int grade : {0, 4}) {
    features[kHlift] = grade + 0.5;
    EXPECT_NEAR(forest.score(features), grade, 0.7);
    const Features moves = forest.contributions(features);
    EXPECT_NEAR(std::accumulate(moves.begin(), moves.end(), forest.baseline()), forest.score(features), 1e-5);
    EXPECT_NEAR(moves[kHlift], grade - 2, 0.8);
  }
}

TEST(Forest, AnyFewGradesAdjustItTowardsThem) {
  const Forest base = read_forest();
  for (const int count : {1, 2, 4, 5, 40}) {
    std::vector<Example> examples = invented_examples(count);
    for (Example& example : examples) example.grade = 4;
    const Features& features = examples[0].features;
    const double adjusted = adjust_forest(base, examples).score(features);
    EXPECT_GT(adjusted, base.score(features)) << count;
    EXPECT_LT(adjusted, 4.2) << count;
  }
}

TEST(Forest, ADamagedFileIsRefusedOrStaysSafe) {
  const std::vector<Example> examples = invented_examples(20);
  const Forest forest = fit_forest(examples, {2, 3, 1, 1});
  const std::string bytes = forest_bytes(forest);
  EXPECT_EQ(parse_forest(bytes, "m").score(examples[0].features), forest.score(examples[0].features));
  EXPECT_HAS(error_of([] { parse_forest("tree\n", "m"); }), "m: this is not a model");
  EXPECT_HAS(error_of([] { parse_forest("portent forest 2\nhsc\n0 0\n", "m"); }), "newer Portent");
  EXPECT_HAS(error_of([] { parse_forest("portent forest 1\nwit\n0 0\n", "m"); }), "no feature");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_NE(error_of([&] { parse_forest(bytes.substr(0, i), "m"); }), "no error");
    std::string changed = bytes;
    changed[i] ^= 0x41;
    error_of([&] { EXPECT_FALSE(std::isnan(parse_forest(changed, "m").score(examples[0].features))); });
  }
}

TEST(Folds, KeepWhatIsTestedApartFromWhatIsLearnt) {
  const std::vector<Example> examples = invented_examples(150);
  const auto overlap = [&](const Fold& fold, auto same) {
    return std::ranges::any_of(fold.train, [&](std::size_t i) {
      return std::ranges::any_of(fold.test, [&](std::size_t j) { return same(examples[i], examples[j]); });
    });
  };
  const auto stratified = stratified_folds(examples);
  const auto by_event = folds_without_shared_events(examples);
  const auto by_archive = archive_folds(examples);
  for (std::size_t k = 0; k < kFolds; ++k) {
    const Fold& fold = stratified.at(k);
    EXPECT_FALSE(overlap(fold, [](const Example& a, const Example& b) { return &a == &b; }));
    EXPECT_NEAR(std::ranges::count(fold.test, 4, [&](std::size_t i) { return examples[i].grade; }),
                std::ranges::count(examples, 4, &Example::grade) / 3.0, 0.99);
    EXPECT_FALSE(overlap(by_event.at(k), [](const Example& a, const Example& b) {
      return a.antecedent == b.antecedent || a.consequent == b.consequent;
    }));
    EXPECT_FALSE(overlap(by_archive.at(k), [](const Example& a, const Example& b) { return a.archive == b.archive; }));
  }
  const Preset small{30, 16, 1, 0.5};
  EXPECT_GT(test_fold(examples, stratified[0], small, kHlift + 1).ndcg5, 0.95);
  EXPECT_LT(test_fold(examples, stratified[0], small, kHlift).ndcg5, 0.7);
}

}  // namespace
}  // namespace portent
