#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "core/zone.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

using nlohmann::json;

/// 200 days of 2021. Every twentieth has a zebra at 09:00, and a walrus at 15:00; the Dow then falls 3%.
class Explain : public testing::Test {
 protected:
  Explain() {
    std::string news = "time,text\n";
    std::string prices = "date,close\n";
    for (int day = 0; day < 200; ++day) {
      const std::string date = iso_time(1'609'459'200 + day * kDay).substr(0, 10);
      for (int copy = 0; copy < 6; ++copy)
        absl::StrAppend(&news, date, "T0", copy, ":30,Police arrest man in case ", day, "\n");
      if (day % 20 == 5)
        absl::StrAppend(&news, date, "T09:00,Zebra <b> escapes from zoo ", day, "\n", date,
                        "T15:00,Walrus spotted in harbour\n");
      absl::StrAppend(&prices, date, day % 20 == 5 ? ",97\n" : day % 2 == 0 ? ",100\n" : ",99.5\n");
    }
    scratch_.put("news.csv", news);
    scratch_.put("dow.csv", prices);
    scratch_.put("own.csv",
                 "date,event\n2021-01-05,Ramsey scores\n2021-02-14,Ramsey scores\n2030-01-01,Ramsey scores\n");
    output_of(kRun);
  }
  std::string output_of(const std::string& command) const {
    const auto result = scratch_.shell(command);
    EXPECT_EQ(result.status, 0) << command << "\n" << result.err;
    return result.out;
  }
  json explain(const std::string& claim) const {
    return json::parse(output_of("portent explain study --json " + claim));
  }

  static constexpr const char* kRun = "portent run news.csv own.csv --series Stored=dow.csv -o study";
  Scratch scratch_;
};

TEST_F(Explain, TheSameDayFollowsTheClocksAndASeriesNeedsNoRun) {
  EXPECT_EQ(explain("search:zebra search:walrus --within 0d")["hits"], 10);
  EXPECT_EQ(explain("search:walrus search:zebra --within 0d")["hits"], 0);
  const json own = explain("'after search:zebra, the Dow falls by 2% the same day' --series Dow=dow.csv");
  EXPECT_EQ(own["hits"], 10);
  EXPECT_EQ(own["consequent_times"].size(), 10U);
  EXPECT_HAS(own["reading"].dump(), "order is unknown in 10 trials");
  const json stored = explain("search:zebra 'Stored drops 2 percent or more' --within 0d");
  EXPECT_EQ(stored["p_value"], own["p_value"]);
  EXPECT_EQ(explain(shell_word(stored["sentence"].get<std::string>()))["trial_list"], stored["trial_list"]);
}

TEST_F(Explain, FewTrialsCannotTellAndOwnDatesComeInEveryForm) {
  scratch_.put("goals.txt", "2021-01-05\r\n2021-02-14\r\n");
  for (const char* event : {"'Ramsey scores'", "dates:2021-01-05,2021-02-14", "dates:goals.txt"}) {
    const json found = explain(std::string(event) + " 'search:\"walrus spotted\" OR narwhal -zebra'");
    EXPECT_EQ(found["hits"], 2) << event;
    EXPECT_EQ(found["verdict_parts"]["short"], "cannot tell");
  }
  EXPECT_HAS(scratch_.shell("portent explain study search:narwhal search:zebra").err, "no headline reports this");
}

TEST_F(Explain, EditsChangeTheFiguresSurviveARunAndAreOnThePage) {
  output_of(
      "portent edit study search:zebra --strike 'zoo 25' && portent edit study search:zebra --move 2021-01-06 --to "
      "2021-01-04");
  output_of(
      "portent edit study search:zebra --add 2021-03-01 && portent edit study search:zebra --name 'a zebra bolts'");
  output_of(kRun);
  const std::string claim = "'search:walrus after a zebra bolts'";
  const json found = explain(claim);
  EXPECT_EQ(found["trials"], 10);
  EXPECT_EQ(found["hits"], 2);
  EXPECT_EQ(found["edits"].size(), 4U);
  output_of("portent explain study " + claim + " --also 'search:zebra comes in threes' --note '<i>mine' -o claim.html");
  const std::string page = scratch_.get("claim.html");
  for (const char* part :
       {"Struck out the post", "Zebra &lt;b&gt;", "&lt;i&gt;mine", "2 more follow", "portent explain study "})
    EXPECT_HAS(page, part);
  output_of("portent edit study --undo 2");
  EXPECT_EQ(explain(claim)["hits"], 1);
}

}  // namespace
}  // namespace portent
