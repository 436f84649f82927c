#include "store/migration.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "explorer/explorer.hpp"
#include "learn/train_examples.hpp"
#include "query/explanation_json.hpp"
#include "store/episodes.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

/// A copy of the files that release 0.2.0 wrote, with that release's answers.
class Format1 : public testing::Test {
 protected:
  Format1() {
    std::filesystem::copy(PORTENT_SOURCE_DIR "/tests/fixtures/format1", scratch.path(),
                          std::filesystem::copy_options::recursive);
  }

  std::string output_of(const std::string& command) const {
    const auto result = scratch.shell(command);
    EXPECT_EQ(result.status, 0) << command << "\n" << result.err;
    return result.out;
  }

  Study study() const { return Study(scratch.path("study")); }

  Scratch scratch;
  Progress progress;
};

/// Figures that are worked out anew may differ in their last digits. Later releases add keys, and word things anew.
void expect_alike(const Json& found, const Json& expected) {
  const Json leaves = found.flatten();
  const Json wanted = expected.flatten();
  for (const auto& [path, value] : wanted.items()) {
    ASSERT_TRUE(leaves.contains(path)) << path;
    if (path == "/sentence" || path == "/verdict") continue;
    if (value.is_number_float()) {
      EXPECT_NEAR(leaves[path].get<double>(), value.get<double>(), 1e-9) << path;
    } else {
      EXPECT_EQ(leaves[path], value) << path;
    }
  }
}

TEST_F(Format1, AStudyGivesItsEpisodesFiguresAndGradesAndIsNotWrittenTo) {
  const std::string fingerprint = "stat -c '%n %y' study study/*; cat study/* | cksum";
  const std::string before = output_of(fingerprint);
  // Release 0.2.0 named the longest lag seen, where a sentence now names the window. Its rows said "luck" for
  // every verdict but "beats luck".
  const std::string any_window = " | sed -E 's/within [0-9]+ days?/within/; s/,(cannot tell|does not hold),/,luck,/'";
  EXPECT_EQ(output_of("portent top study -n 40" + any_window), output_of("cat expected_top.csv" + any_window));
  EXPECT_EQ(output_of("portent top study --by support -n 10" + any_window),
            output_of("cat expected_top_by_support.csv" + any_window));
  expect_alike(explanation_json(explain(study(), {"oil rises", "miners go on strike"})),
               Json::parse(scratch.get("expected_explain.json")));
  const std::vector<Grade> grades = read_grades(study());
  EXPECT_EQ(grades.size(), 12);
  EXPECT_EQ(std::ranges::count(grades, Grade{"oil|rise|", "miner|go on strike|", 4}), 1);
  EXPECT_HAS(Explorer(study()).overview()["command"], "portent run news.csv --min-sup 5");
  EXPECT_EQ(output_of(fingerprint), before);
}

TEST_F(Format1, WhatNeedsAllPostsSaysToRunAgainAndTheRunKeepsGradesAndKeys) {
  const Study old = study();
  EXPECT_FALSE(old.posts().has_all());
  EXPECT_HAS(error_of([&] { old.posts().require_all("a search"); }), "a search needs every post");
  EXPECT_HAS(error_of([&] { old.posts().readings({}); }), "Run it again");
  const std::vector<Grade> grades = read_grades(old);

  output_of("portent run news.csv --min-sup 5 --corrections corrections.csv -o study");
  const Study again = study();
  EXPECT_EQ(again.manifest().format, 2);
  EXPECT_TRUE(again.posts().has_all());
  EXPECT_EQ(read_grades(again), grades);
  const auto first_post = [](const Study& in) {
    return explain(in, {"oil rises", "miners go on strike"}).occurrences.at(0).antecedent.posts.at(0);
  };
  EXPECT_EQ(first_post(again).text, first_post(old).text);
  EXPECT_EQ(first_post(again).key, first_post(old).key);
}

TEST_F(Format1, AStudyCanBeGradedAndRetrained) {
  set_grade(study(), "oil|rise|", "miner|go on strike|", 0);
  const double before = explain(study(), {"oil rises", "miners go on strike"}).assessment.score;
  output_of("portent train study");
  EXPECT_LT(explain(study(), {"oil rises", "miners go on strike"}).assessment.score, before);
  EXPECT_EQ(study().manifest().format, 1);
}

TEST_F(Format1, TheFirstReleasesStudyGetsItsSourcesAndItsLaterFeatures) {
  const Json expected = rows_json(top_table(study(), {.model = scratch.path("model.forest")}, progress));
  Json manifest = Json::parse(scratch.get("study/study.json"));
  manifest.erase("sources");
  manifest.erase("notices");
  manifest["settings"].erase("max_skipped");
  Frame episodes = study().episodes();
  for (const char* column : {"record", "lesser_concreteness", "total_fame"}) episodes.remove(column);
  write_episodes(scratch.path("study"), episodes);
  scratch.put("study/study.json", manifest.dump());

  EXPECT_EQ(study().manifest().sources, std::vector<std::string>{"news.csv"});
  EXPECT_EQ(rows_json(top_table(study(), {.model = scratch.path("model.forest")}, progress)), expected);
}

TEST_F(Format1, AModelAKnowledgeBaseAndAGradedTableStillServe) {
  const Examples graded = read_examples({scratch.path("graded.csv")});
  ASSERT_EQ(graded.rows.size(), 12);
  EXPECT_EQ(graded.features, kFeatureCount);
  output_of("cut -d, -f1-29 graded.csv >short.csv");
  EXPECT_EQ(read_examples({scratch.path("short.csv")}).rows.at(3).features, graded.rows[3].features);

  const Forest model = read_forest(scratch.path("model.forest"));
  const Example& liked = *std::ranges::find(graded.rows, 4, &Example::grade);
  const Example& dull = *std::ranges::find(graded.rows, 0, &Example::grade);
  EXPECT_GT(model.score(liked.features), model.score(dull.features));

  scratch.put("goal.csv", "time,text\n2021-03-04,Venn scores\n");
  EXPECT_HAS(output_of("portent extract goal.csv --kb names.kb"), "Orla Venn,score,,happened,SoccerPlayer");
}

TEST_F(Format1, ANewerOrDamagedManifestIsRefused) {
  Json manifest = Json::parse(scratch.get("study/study.json"));
  manifest["format_version"] = kStudyFormat + 1;
  scratch.put("study/study.json", manifest.dump());
  EXPECT_HAS(error_of([&] { study(); }), "from a newer Portent");
  for (const char* damaged : {"", "[1]", R"({"format_version": 1})", R"({"format_version": "two"})"}) {
    scratch.put("study/study.json", damaged);
    EXPECT_HAS(error_of([&] { study(); }), "the file is damaged");
  }
}

}  // namespace
}  // namespace portent
