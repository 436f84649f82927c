#include <absl/strings/str_split.h>

#include <filesystem>

#include "support/daily_news.hpp"

namespace portent {
namespace {

class Add : public DailyNews {
 protected:
  /// Byte for byte, but for the record of what was read.
  void expect_same_studies() const {
    for (const auto& entry : std::filesystem::directory_iterator(scratch_.path("fresh"))) {
      const std::string name = entry.path().filename();
      if (name != "study.json" && name != "report.html") {
        EXPECT_TRUE(scratch_.get("study/" + name) == scratch_.get("fresh/" + name)) << name;
      }
    }
    const auto manifest = [&](const std::string& folder) {
      return nlohmann::json::parse(scratch_.get(folder + "/study.json"));
    };
    for (const char* key : {"counts", "period", "luck"}) EXPECT_EQ(manifest("study")[key], manifest("fresh")[key]);
    EXPECT_FALSE(std::filesystem::exists(scratch_.path("study.earlier")));
  }

  static std::string prices(int first, int end) {
    std::string rows = "date,close\n";
    for (int day = first; day < end; ++day) absl::StrAppend(&rows, date(day), ",", 100 + day * day % 17, "\n");
    return rows;
  }
};

TEST_F(Add, AnOverlappingFileGivesTheStudyOfARunOnBoth) {
  scratch_.put("a.csv", news(0, 100));
  scratch_.put("b.csv", news(95, 120, 9) + date(40) + "T10:00,Earthquake hits Chile,4\n");
  output_of("portent run a.csv --max-interval 5 -o study && portent run a.csv b.csv --max-interval 5 -o fresh");
  const auto added = json_of("rm a.csv && portent add study b.csv --threads 1");
  expect_same_studies();
  EXPECT_EQ(added["known_posts"], 11);
  EXPECT_EQ(added["reweighted"], 11);
  EXPECT_HAS(added["happenings"].dump(), "Earthquake hits Japan");
  EXPECT_EQ(json_of("portent add study b.csv")["remade"], false);
}

TEST_F(Add, TheWholeArchiveAgainGivesTheStudyOfARunOnItWithLatePostsAndLowerWeights) {
  scratch_.put("news.csv", news(0, 100, 9, false));
  output_of("portent run news.csv -o study");
  scratch_.put("news.csv", news(0, 110));
  output_of("portent add study news.csv && portent run news.csv -o fresh");
  expect_same_studies();
}

TEST_F(Add, SeriesListedEventsCorrectionsAndEditsStayWhenTheirFilesAreGone) {
  scratch_.put("a.csv", news(0, 100));
  scratch_.put("b.csv", news(100, 120));
  scratch_.put("dow.csv", prices(0, 110));
  scratch_.put("late.csv", prices(105, 120));
  scratch_.put("all/dow.csv", prices(0, 120));
  scratch_.put("own.csv", "date,event,source\n2021-01-05,Ramsey scores,me\n2021-02-14,Ramsey scores,me\n" + date(110) +
                              ",Ramsey scores,me\n");
  scratch_.put("fix.csv", "kind,text,meaning,class\nverb,sues,accuse,\n");
  output_of(
      "portent run a.csv own.csv --series Dow=dow.csv --corrections fix.csv -o study && "
      "portent run a.csv b.csv own.csv --series Dow=all/dow.csv --corrections fix.csv -o fresh && "
      "portent edit study search:zebra --add 2021-01-02 && rm a.csv own.csv fix.csv dow.csv");
  EXPECT_HAS(json_of("portent add study b.csv")["notices"].dump(), "Dow keeps the values that it had");
  output_of("mv late.csv dow.csv && portent add study b.csv");
  expect_same_studies();
  EXPECT_HAS(output_of("portent when study search:zebra"), "2021-01-02");
}

TEST_F(Add, AFailedWriteLeavesTheEarlierStudyWhole) {
  scratch_.put("a.csv", news(0, 60));
  scratch_.put("b.csv", news(60, 70));
  output_of("portent run a.csv -o study && cp -r study fresh");
  EXPECT_EQ(scratch_.shell("ulimit -f 16; portent add study b.csv").status, 1);
  expect_same_studies();
  EXPECT_EQ(output_of("find . -name '*draft*'"), "");
}

TEST_F(Add, TwoAtOnceBothCountAndALaterRunOnLessKeepsWhatWasAdded) {
  scratch_.put("a.csv", news(0, 60));
  scratch_.put("b.csv", news(60, 70));
  scratch_.put("c.csv", news(70, 80));
  output_of("portent run a.csv -o study && { portent add study b.csv & portent add study c.csv && wait $!; }");
  EXPECT_EQ(json_of("portent add study b.csv c.csv")["new_posts"], 0);
  scratch_.put("c.csv", news(80, 90));
  output_of("portent add study c.csv && portent run a.csv b.csv c.csv -o study && test -d study.earlier");
}

TEST_F(Add, ItSaysWhichLinksAreNewAndWhichAreLost) {
  const auto add_days = [&](const std::string& command, int first, int end, bool is_linked) {
    std::string rows = "time,text\n";
    for (int day = first; day < end; ++day) {
      absl::StrAppend(&rows, date(day), ",Police arrest man in case ", day, "\n");
      // At uneven gaps, so that no shift by whole weeks lines them up again.
      const int quake = day / 15 * 15 + (day / 15) * (day / 15) * 7 % 11;
      if (day == quake) absl::StrAppend(&rows, date(day), ",Earthquake hits Japan\n");
      if (day == quake + (is_linked ? 1 : 4)) absl::StrAppend(&rows, date(day), ",Microsoft sues Google\n");
    }
    scratch_.put("days.csv", rows);
    return output_of(command);
  };
  add_days("portent run days.csv --max-interval 2 -o study", 0, 45, true);
  const std::string link = "\n  After an earthquake hits Japan, Microsoft sues Google within 1 day";
  EXPECT_HAS(add_days("portent add study days.csv | grep -A2 'New links'", 45, 150, true), link);
  EXPECT_HAS(add_days("portent add study days.csv | grep -A2 'no longer beat luck'", 150, 2400, false), link);
}

TEST_F(Add, AStrayDateIsLeftOutAndAStudyWithoutAllPostsIsRefused) {
  scratch_.put("a.csv", news(0, 60));
  scratch_.put("b.csv", "time,text\n2071-01-01,Mayor resigns\n");
  const auto added = json_of("portent run a.csv -o study >/dev/null && portent add study b.csv");
  EXPECT_EQ(added["remade"], false);
  EXPECT_HAS(added["notices"].dump(), "far from the study's");
  EXPECT_HAS(
      scratch_.shell("cp -r " PORTENT_SOURCE_DIR "/tests/fixtures/format1/study old && portent add old a.csv").err,
      "add needs every post, and an earlier Portent kept only some");
}

using Backtest = DailyNews;

TEST_F(Backtest, RowsAreThoseOfARunOnTheEarlierNewsAndAreScoredOnTheRest) {
  scratch_.put("early.csv", news(0, 150));
  scratch_.put("all.csv", news(0, 300));
  output_of("portent run early.csv -o early && portent run all.csv -o study && cp -r study before");
  const auto lines = [&](const std::string& command) -> std::vector<std::string> {
    return absl::StrSplit(output_of(command), '\n', absl::SkipEmpty());
  };
  const auto early = lines("portent top early");
  const auto tested = lines("portent top study --as-of " + date(149));
  ASSERT_EQ(tested.size(), early.size());
  ASSERT_GT(early.size(), 2);
  for (std::size_t row = 0; row < early.size(); ++row)
    EXPECT_TRUE(tested[row].starts_with(early[row] + ",")) << tested[row];
  // The earthquakes of days 158 to 288.
  EXPECT_HAS(output_of("portent top study --text --antecedent 'an earthquake hits Japan' --consequent "
                       "'Microsoft|sue|Google' --as-of " +
                       date(149)),
             "Afterwards: 11 out of 11");
  output_of("diff -r study before");
  EXPECT_HAS(scratch_.shell("portent top study --as-of 2030").err, "leaves no news on one side");
  EXPECT_HAS(scratch_.shell("portent top study --by link --as-of " + date(149)).err, "cannot score");
}

}  // namespace
}  // namespace portent
