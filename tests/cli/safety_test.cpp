#include <gtest/gtest.h>

#include <filesystem>

#include "support/scratch.hpp"

namespace portent {
namespace {

/// A folder with the archive news.csv, and a study of it.
class Safety : public testing::Test {
 protected:
  static std::string news(int first_day, int days) {
    std::string rows = "time,text\n";
    for (int day = first_day; day < first_day + days; ++day)
      rows += std::to_string(1'331'629'500 + day * 86'400) +
              (day % 2 == 0 ? ",Police arrest mayor\n" : ",Storm hits Chile\n");
    return rows;
  }
  void SetUp() override {
    scratch.put("news.csv", news(0, 60));
    said("portent run news.csv -o study");
  }
  /// What the command tells its user.
  std::string said(const std::string& command, int status = 0) const {
    const auto result = scratch.shell(command);
    EXPECT_EQ(result.status, status) << command << "\n" << result.err;
    return result.err;
  }
  bool has(const std::string& name) const { return std::filesystem::exists(scratch.path(name)); }

  Scratch scratch;
  const std::string fixes = "kind,text,meaning,class\nverb,arrest,praise,\n";
};

TEST_F(Safety, CorrectionsInAStudyAreKeptAndApplied) {
  scratch.put("study/corrections.csv", fixes);
  EXPECT_HAS(said("portent run news.csv -o study"), "corrections.csv was applied");
  EXPECT_EQ(scratch.get("study/corrections.csv"), fixes);
  EXPECT_HAS(scratch.shell("portent top study --by support").out, "|praise|");

  scratch.put("other.csv", "kind,text,meaning,class\nverb,hit,visit,\n");
  EXPECT_HAS(said("portent run news.csv -o study --corrections other.csv"), "kept in it as corrections.earlier.csv");
  said("rm other.csv && portent run news.csv -o study");
  EXPECT_EQ(scratch.get("study/corrections.earlier.csv"), fixes);
  EXPECT_HAS(scratch.get("study/corrections.csv"), "visit");
}

TEST_F(Safety, TheOnlyCopyOfAKnowledgeBaseOutlivesARunWithoutIt) {
  said("cp '" PORTENT_SOURCE_DIR "/tests/fixtures/format1/names.kb' . && portent run news.csv -o study --kb names.kb");
  said("mv names.kb moved.kb && portent run news.csv -o study && cmp moved.kb study/knowledge.earlier.kb");
  EXPECT_FALSE(has("study/knowledge.kb"));
}

TEST_F(Safety, NoOutputOverwritesWhatTheStudyWasMadeFrom) {
  scratch.put("out/news.csv", "an earlier result");
  for (const char* command :
       {"portent top study -o news.csv", "portent export study -o news.csv", "portent train study -o news.csv",
        "portent evaluate study -o news.csv", "cd out && portent top ../study -o ../news.csv",
        "ln -s news.csv link.csv && portent top study -o link.csv"})
    EXPECT_HAS(said(command, 1), "the study was made from this");
  EXPECT_EQ(scratch.get("news.csv"), news(0, 60));
  said("portent top study -o out/news.csv");
}

TEST_F(Safety, AStudyThatCannotBeMadeAgainIsKept) {
  scratch.put("later.csv", news(100, 20));
  const std::string before = scratch.shell("portent top study").out;
  const std::string told = said("portent run later.csv -o study");
  EXPECT_HAS(told, "Replaced the study of 60 posts from 2012-03-13 to 2012-05-11, made from news.csv.");
  EXPECT_HAS(told, "kept beside this one as study.earlier.");
  scratch.put("later.csv", news(200, 20));
  EXPECT_HAS(said("portent run later.csv -o study"), "study.earlier-2");
  EXPECT_EQ(scratch.shell("portent top study.earlier").out, before);
}

TEST_F(Safety, AStudyThatCanBeMadeAgainIsNotKept) {
  said("portent run news.csv -o study --to 2012-04-10");
  scratch.put("more.csv", news(0, 70));
  EXPECT_HAS(said("portent run more.csv -o study"), "Replaced the study of 29 posts");
  EXPECT_FALSE(has("study.earlier"));

  scratch.put("log.csv", "time,event\n1,a\n2,b\n30,a\n");
  said("portent run - -o log < log.csv && portent run - -o log --tick 2 < log.csv");
  EXPECT_FALSE(has("log.earlier"));
  said("tr b c < log.csv | portent run - -o log");
  EXPECT_TRUE(has("log.earlier"));
}

TEST_F(Safety, TheReportHoldsNoPathAndNoSkippedRow) {
  scratch.put("private-folder/news.csv", news(0, 60) + "confidential-cell,x\n");
  scratch.put("private-fixes/fixes.csv", fixes);
  scratch.put("private-prices/dow.csv", "date,close\n2012-03-14,1\n2012-03-15,2\n");
  said(
      "portent run \"$PWD/private-folder/\"/news.csv --corrections private-fixes/fixes.csv --series "
      "Dow=private-prices/dow.csv -o \"$PWD/sent\"");
  const std::string report = scratch.get("sent/report.html");
  for (const std::string& secret : {scratch.path(), std::string("private-"), std::string("confidential")})
    EXPECT_EQ(report.find(secret), std::string::npos) << secret;
  EXPECT_HAS(report, "portent run news.csv");
  EXPECT_HAS(report, "\"skipped\":1");
  EXPECT_HAS(scratch.get("sent/study.json"), "confidential-cell");
}

TEST_F(Safety, ThePeriodTheRivalsTheRepeatsAndTheStraysAreTold) {
  scratch.put("in/a.csv", "scraped,date,title\n2020-01-01,2012-03-13,Mayor quits\n2020-01-01,2012-04-02,Storm hits\n");
  scratch.put("in/README", "Notes");
  const std::string told = said("cp in/a.csv in/b.csv && portent extract in");
  EXPECT_HAS(told, "Columns of 2 files: time = date; text = title (passed over: scraped as time)");
  EXPECT_HAS(told, "Period of 2 files: 2012-03-13 to 2012-04-02");
  EXPECT_HAS(told, "Left out in/README");
  EXPECT_HAS(told, "Read 2 posts and skipped 0; 2 more are also in an earlier file");
  EXPECT_HAS(said("printf 'a b\\nb\\n' | portent mine - --format spmf"), "Period of standard input: ticks 1 to 2");
}

}  // namespace
}  // namespace portent
