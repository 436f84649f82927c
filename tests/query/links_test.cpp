#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "core/text.hpp"
#include "core/zone.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

class Links : public testing::Test {
 protected:
  static constexpr int kDays = 3000;

  void add(int day, std::string_view what) {
    if (day < kDays) absl::StrAppend(&rows_, iso_time(1'000'000'000 + day * kDay).substr(0, 10), ",", what, "\n");
  }
  int below(int end) { return static_cast<int>(random_() % end); }

  void run(std::string_view column) {
    scratch_.put("news.csv", absl::StrCat("date,", column, "\n", rows_));
    const auto result = scratch_.shell("portent run news.csv -o study");
    ASSERT_EQ(result.status, 0) << result.err;
    summary_ = result.err;
  }
  void run_among_noise() {
    for (int day = 0; day < kDays; ++day) add(day, absl::StrCat("noise ", below(40))), add(day, "weather");
    run("event");
  }
  std::vector<nlohmann::json> top(const std::string& options) const {
    const auto result = scratch_.shell("portent top study -o rows.jsonl " + options);
    EXPECT_EQ(result.status, 0) << result.err;
    std::vector<nlohmann::json> rows;
    const std::string lines = scratch_.get("rows.jsonl");
    for (const std::string_view line : absl::StrSplit(lines, '\n', absl::SkipEmpty()))
      rows.push_back(nlohmann::json::parse(line));
    return rows;
  }
  void expect_as_its_page(const nlohmann::json& row) const {
    const auto page = nlohmann::json::parse(
        scratch_.shell("portent explain study --json " + shell_word(row["sentence"].get<std::string>())).out);
    EXPECT_EQ(page["verdict_parts"]["short"], row["verdict"]) << row["sentence"];
    for (const char* figure : {"hits", "trials"}) EXPECT_EQ(page[figure], row[figure]);
    if (row.contains("kind")) {
      EXPECT_NEAR(page["q_value"].get<double>() / row["q_value"].get<double>(), 1, 1e-6);
    }
  }

  std::mt19937 random_{1};
  std::string rows_;
  std::string summary_;
  Scratch scratch_;
};

TEST_F(Links, EachFindingHasOneRowWhateverItsWordingsOrItsWindow) {
  for (int day = 5; day < kDays; day += 20 + below(60)) {
    add(day, "strike"), add(day, "walkout"), add(day + 1 + below(3), "shortage");
  }
  for (int day = 5; day < kDays; day += 45 + below(110)) add(day, "summit"), add(day + 14 + below(14), "treaty");
  run_among_noise();
  EXPECT_HAS(summary_, "2 distinct findings beat luck");
  const auto rows = top("--by link");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0]["consequent"], "shortage");
  EXPECT_GE(rows[0]["variants"], 1);
  EXPECT_EQ(rows[0]["halves"], "both");
  EXPECT_GT(rows[0]["effect_low"], 2);
  EXPECT_HAS(rows[1]["sentence"].get<std::string>(), "After summit, treaty within 30 days");
  for (const auto& row : rows) expect_as_its_page(row);
  EXPECT_EQ(top("--by link --consequent treaty").size(), 1U);
  for (const auto& row : top("--antecedent 'noise 1' --by significance -n 3")) expect_as_its_page(row);
}

TEST_F(Links, AThirdEventThatExplainsALinkIsNamed) {
  for (int day = 5; day < kDays; day += 20 + below(40)) {
    add(day, "storm"), add(day + 3 + below(3), "blackout");
    if (below(3) > 0) add(day + 1, "delay");
  }
  run_among_noise();
  const auto rows = top("--by link --consequent blackout");
  ASSERT_EQ(rows.size(), 2U);
  for (const auto& row : rows) EXPECT_EQ(row["common_cause"], row["antecedent"] == "delay" ? "storm" : "");
}

TEST_F(Links, ARowSaysCannotTellWhereItsPageDoes) {
  for (const int day : {100, 900, 1700}) add(day, "eclipse");
  run_among_noise();
  const auto rows = top("--antecedent eclipse --consequent weather");
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0]["verdict"], "cannot tell");
  expect_as_its_page(rows[0]);
}

TEST_F(Links, EachCountryIsItsOwnControlAndTopicsCanBeLeftOut) {
  const std::array countries{"Chile", "Peru",  "Japan",  "Nepal", "Italy",  "Greece", "Mexico",
                             "Iran",  "India", "Canada", "Kenya", "Brazil", "Spain",  "Pakistan"};
  for (int day = 5, turn = 0; day < kDays; day += 8 + below(10)) {
    const char* country = countries[turn++ % countries.size()];
    add(day, absl::StrCat("Earthquake strikes ", country));
    if (below(2) == 0) add(day + 10 + below(18), absl::StrCat("Prime minister resigns in ", country));
  }
  run("headline");
  const auto rows = top("--by link --topic disaster");
  ASSERT_FALSE(rows.empty());
  EXPECT_EQ(rows[0]["shared"], "country");
  EXPECT_EQ(rows[0]["kind"], "link");
  EXPECT_HAS(rows[0]["consequent"].get<std::string>(), "resign");
  expect_as_its_page(rows[0]);
  EXPECT_TRUE(top("--by link --without sport,disaster").empty());
  EXPECT_TRUE(top("--topic sport").empty());
  EXPECT_FALSE(top("--without sport").empty());
  EXPECT_HAS(scratch_.shell("portent top study --without spot").err, "Choose from business, culture");
}

}  // namespace
}  // namespace portent
