#include "learn/train.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "explorer/report.hpp"
#include "pipeline/run.hpp"
#include "query/explanation_json.hpp"
#include "query/top.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

/// A study of a dozen events that fall on random days.
class Graded : public testing::Test {
 protected:
  Study run(const Options& options = {}) {
    std::mt19937 random(1);
    std::string rows = "time,event\n";
    for (int day = 0; day < 200; ++day) {
      for (unsigned event = 0; event < 12; ++event) {
        if (random() % 100 < 4 + 2 * event) rows += std::to_string(day) + ",e" + std::to_string(event) + "\n";
      }
    }
    return run_study({{scratch.put("in.csv", rows)}}, options, scratch.path("study"), report_html, progress);
  }

  Json top(const Study& of, const TopQuery& query = {}) { return rows_json(top_table(of, query, progress)); }

  /// Gives the commonest episodes a 4 and the ranker's own favourites a 0. Returns the commonest.
  Json grade_against_the_ranker() {
    for (const Json& row : top(study, {.limit = 15})) grade(row, 0);
    const Json commonest = top(study, {.limit = 15, .by = "support"});
    for (const Json& row : commonest) grade(row, 4);
    return commonest[0];
  }

  void grade(const Json& row, std::optional<int> value) {
    set_grade(study, row["antecedent"].get<std::string>(), row["consequent"].get<std::string>(), value);
  }

  static double score(const Study& in, const Json& row) {
    return explain(in, {row["antecedent"], row["consequent"]}).assessment.score;
  }

  Scratch scratch;
  Progress progress;
  Study study = run();
};

TEST_F(Graded, GradesAreStoredReplacedAndRemoved) {
  EXPECT_TRUE(read_grades(study).empty());
  set_grade(study, "e1", "it's; \"odd\"", 1);
  set_grade(study, "e1", "it's; \"odd\"", 3);
  set_grade(study, "e0", "e1", 2);
  set_grade(study, "e0", "e1", std::nullopt);
  EXPECT_HAS(error_of([&] { set_grade(study, "e0", "e1", 5); }), "from 0 to 4");
  EXPECT_EQ(read_grades(run()), (std::vector<Grade>{{"e1", "it's; \"odd\"", 3}}));
  scratch.put("study/grades.sqlite", std::string(200, 'x'));
  EXPECT_HAS(error_of([&] { read_grades(study); }), "grades.sqlite: file is not a database");
}

TEST_F(Graded, RetrainingLastsThroughARunUntilTheGradesGo) {
  const Json before = top(study);
  const std::string report = scratch.get("study/report.html");
  const Json liked = grade_against_the_ranker();
  const Study trained = retrain_study(study, report_html, progress);
  EXPECT_GT(score(trained, liked), score(study, liked) + 1);
  EXPECT_EQ(top(trained)[0]["score"], score(trained, top(trained)[0]));
  EXPECT_NE(scratch.get("study/report.html"), report);
  EXPECT_EQ(top(run()), top(trained));
  for (const Grade& old : read_grades(study)) set_grade(study, old.antecedent, old.consequent, std::nullopt);
  EXPECT_EQ(top(retrain_study(study, report_html, progress)), before);
}

TEST_F(Graded, EverySourceOfTheSameGradesGivesTheSameModel) {
  const Json liked = grade_against_the_ranker();
  std::string names = "Antecedent,Consequent,Grade\nnever,e1,2\ne1,e2,\n";
  for (const Grade& row : read_grades(study))
    names += row.antecedent + "," + row.consequent + "," + std::to_string(row.grade) + "\n";
  scratch.put("names.csv", names);
  const auto result = scratch.shell(
      "portent export study -o all.csv && portent export study -o all.txt && portent train study -o study.forest && "
      "portent train all.csv -o table.forest && portent train all.txt -o ranklib.forest && "
      "cut -d, -f1-29 all.csv >short.csv && portent train short.csv -o short.forest && "
      "portent train names.csv --study study -o names.forest");
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_HAS(result.err, "Left out 1 grade");
  EXPECT_HAS(scratch.get("all.txt"), " qid:1 1:");
  for (const char* other : {"table.forest", "ranklib.forest", "short.forest", "names.forest"})
    EXPECT_TRUE(scratch.get(other) == scratch.get("study.forest")) << other;

  const Json with_model = top(study, {.model = scratch.path("study.forest")});
  EXPECT_NE(with_model, top(study));
  std::filesystem::remove_all(scratch.path("study"));
  run({.model = scratch.path("study.forest")});
  std::filesystem::remove(scratch.path("study.forest"));
  EXPECT_EQ(top(Study(scratch.path("study"))), with_model);
  EXPECT_NE(top(run()), with_model);
}

TEST_F(Graded, TheReasonsAddUpToTheScore) {
  const Json found = explanation_json(explain(study, {"e1", "e2"}));
  double sum = found["baseline_score"];
  for (const Json& reason : found["reasons"]) sum += reason["contribution"].get<double>();
  EXPECT_NEAR(sum, found["score"], 1e-5);
  for (std::uint8_t feature = 0; feature < kFeatureCount; ++feature)
    EXPECT_FALSE(feature_words(Feature{feature}).empty());
}

TEST(Training, EvaluatesTheFeaturesThatAFileHas) {
  const Scratch scratch;
  Progress progress;
  std::string lines = "# Only the sixth feature tells.\n";
  for (int i = 0; i < 45; ++i)
    lines += std::to_string(i % 5) + " qid:7 1:" + std::to_string(i % 7) + " 6:" + std::to_string(i % 5) + "\r\n";
  const Training training{{scratch.put("in.txt", lines)}};
  const Json rows = rows_json(evaluate(training, progress));
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[1]["features"], "+HSC");
  EXPECT_GT(rows[1]["ndcg10"], rows[0]["ndcg10"].get<double>() + 0.15);
  EXPECT_HAS(error_of([&] { train(training, scratch.path("m"), report_html, progress); }), "without the feature hlift");
}

TEST(Training, BadGradesNameTheirLine) {
  const Scratch scratch;
  for (const auto& [name, content, message] :
       {std::tuple("a.csv", "grade,support\n1,2\n7,3\n", "a.csv:3: \"7\" is not a grade"),
        std::tuple("b.csv", "grade,support\n1,many\n", "b.csv:2: \"many\" is not a number"),
        std::tuple("c.csv", "antecedent,consequent,grade\na,b,1\n", "--study"),
        std::tuple("d.csv", "antecedent,consequent\na,b\n", "no column named grade"),
        std::tuple("e.txt", "1 qid:1 1:2\n1 qid:1 99:2\n", "e.txt:2: \"99:2\" is not a feature"),
        std::tuple("f.txt", "1 qid:1 1:nan\n", "f.txt:1")}) {
    EXPECT_HAS(error_of([&] { read_examples({scratch.put(name, content)}); }), message);
  }
}

}  // namespace
}  // namespace portent
