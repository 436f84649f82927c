#include <filesystem>

#include "support/daily_news.hpp"

namespace portent {
namespace {

/// The claim is named after day 199. The next zebras are on days 214, 233, 252 and so on.
class Watching : public DailyNews {
 protected:
  Watching() {
    scratch_.put("news.csv", news(0, 200));
    output_of("portent run news.csv -o study && portent watch study search:zebra search:walrus --within 2d");
  }
  void add_days(int first, int end, bool has_walrus = true) const {
    scratch_.put("day.csv", news(first, end, 2, has_walrus));
    output_of("portent add study day.csv");
  }
  std::string whats_new() const { return output_of("portent watch study --new"); }
};

TEST_F(Watching, AWindowOpensAndClosesAsAHitOrAMissAndEachIsToldOnce) {
  EXPECT_EQ(whats_new(), "");
  add_days(200, 215);
  EXPECT_HAS(whats_new(),
             "on " + date(214) + ". The window closes on " + date(216) + "; on any such days the chance is ");
  EXPECT_EQ(whats_new(), "");
  add_days(215, 217);
  EXPECT_HAS(whats_new(), "Hit: ");
  EXPECT_EQ(json_of("portent watch study")[0]["since"]["trials"], 0);
  add_days(217, 236, false);
  EXPECT_EQ(json_of("portent watch study")[0]["alerts"].back()["kind"], "open");
  add_days(236, 237);
  const std::string told = whats_new();
  EXPECT_HAS(told, "Miss: the window closed on " + date(235));
  EXPECT_EQ(told.find("Hit: "), std::string::npos);
  EXPECT_HAS(told, "Since: 1 hit out of 2");
}

TEST_F(Watching, TheRecordSinceIsApartFromTheOneBeforeAndSurvivesARunWithOtherSettings) {
  output_of("portent watch study 'an earthquake hits Japan' 'Microsoft sues Google'");
  const auto before = json_of("portent watch study");
  scratch_.put("news.csv", news(0, 330));
  output_of("portent run news.csv --max-interval 2 -o study");
  const auto after = json_of("portent watch study");
  EXPECT_EQ(after[0]["named"], date(199));
  EXPECT_EQ(after[0]["before"], before[0]["before"]);
  EXPECT_EQ(after[0]["since"]["trials"], 6);
  EXPECT_EQ(after[0]["since"]["verdict"], "beats luck");
  // The lawsuits come after two days, which the new study's own window leaves out.
  EXPECT_EQ(after[1]["since"]["hits"], 9);
  EXPECT_EQ(json_of("portent watch study search:zebra search:walrus --within 2d")["named"], date(199));
}

TEST_F(Watching, ScoresAreCountedAgainOnlyWhenTheStudyOrItsEditsChange) {
  add_days(200, 240);
  const auto counted = json_of("portent watch study");
  EXPECT_EQ(counted[0]["since"]["hits"], 2);
  // Counting would fail without the index.
  EXPECT_EQ(json_of("mv study/index.bin . && portent watch study"), counted);
  output_of("mv index.bin study && portent edit study search:walrus --strike " + date(216));
  EXPECT_EQ(json_of("portent watch study")[0]["since"]["hits"], 1);
  EXPECT_EQ(json_of("echo x > study/watch_scores.json && portent watch study")[0]["since"]["trials"], 2);
}

TEST_F(Watching, OtherFormsOfClaimAreScoredAndOneThatFailsSparesTheRest) {
  std::string prices = "date,close\n";
  for (int day = 0; day < 230; ++day)
    absl::StrAppend(&prices, date(day), day % 19 == 6 ? ",90\n" : day % 2 == 0 ? ",100\n" : ",99.9\n");
  scratch_.put("dow.csv", prices);
  scratch_.put("days.csv", absl::StrCat(date(20), "\n", date(215), "\n", date(400), "\n"));
  output_of(
      "portent watch study search:zebra 'the Dow falls by 5%' --series Dow=dow.csv --within 'the next trading day' && "
      "portent watch study search:walrus search:zebra --within 'in the week before' && "
      "portent watch study search:zebra search:zebra && portent watch study dates:days.csv search:walrus");
  add_days(200, 237);
  const auto scores = json_of("cd study && portent watch .");
  EXPECT_EQ(scores[1]["since"]["hits"], 1);
  EXPECT_HAS(scores[1]["alerts"].dump(), "waits for the series' values");
  EXPECT_EQ(scores[2]["since"]["hits"], 2);
  EXPECT_EQ(scores[3]["since"]["trials"], 1);
  EXPECT_HAS(scores[3]["alerts"].dump(), "The window closes on " + date(239));
  EXPECT_EQ(scores[4]["since"]["trials"], 1);
  const auto broken = json_of("rm days.csv && portent watch study --remove 2");
  ASSERT_EQ(broken.size(), 4);
  EXPECT_EQ(broken[0], scores[0]);
  EXPECT_EQ(broken[3]["alerts"][0]["kind"], "failure");
}

TEST_F(Watching, TheFeedKeepsTextAsTextAndWrongCallsAreRefused) {
  add_days(200, 220);
  output_of("portent watch study --atom alerts.xml");
  EXPECT_HAS(scratch_.get("alerts.xml"), "Zebra &lt;b&gt; &amp; foal");
  EXPECT_EQ(scratch_.shell("portent watch study --atom study/watches.json").status, 1);
  EXPECT_EQ(scratch_.shell("portent watch study --remove 7").status, 2);
  EXPECT_HAS(scratch_.shell("portent watch study 'in 2021, Microsoft sues Google after an earthquake'").err,
             "Leave out its years");
  scratch_.put("study/watches.json", R"({"format_version": 2})");
  EXPECT_HAS(scratch_.shell("portent watch study").err, "from a newer Portent");
}

}  // namespace
}  // namespace portent
