#include "query/claim.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include <fstream>

#include "core/error.hpp"
#include "query/almanac.hpp"
#include "query/event_words.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

std::string terms_text(const std::string& event) {
  const EventTerms terms = event_terms(event);
  return absl::StrCat(absl::StrJoin(terms.any, " + "), terms.except.empty() ? "" : " - ",
                      absl::StrJoin(terms.except, " - "));
}

/// As the lists in claims/ have it: the first event, the second ("=" for the same), the lags in days ("t" for trading
/// days), and any flags. Alternatives are joined by "+", and what is left out by "-".
std::string reading_text(const std::string& sentence) {
  const Claim claim = parse_claim(sentence);
  const LagWindow window = lag_window(claim.window, {}, 6);
  const bool is_run = claim.antecedent == claim.consequent;
  std::string text =
      absl::StrCat(terms_text(claim.antecedent), "\t", is_run ? "=" : terms_text(claim.consequent), "\t",
                   window.unit == LagWindow::Unit::TradingDays ? "t" : "", window.first, "..", window.last);
  if (is_run) absl::StrAppend(&text, "\trun", claim.run_length);
  if (claim.expects_absence) text += "\tnot";
  if (claim.same_one) text += claim.same_one->in_first == SameOne::Part::Country ? "\tplace" : "\tsame";
  if (claim.first_year) absl::StrAppend(&text, "\tfrom", *claim.first_year);
  return text;
}

/// Each line is a claim and its reading, or "!" and what its refusal must name.
void expect_read_as_meant(const std::string& list) {
  std::ifstream file(PORTENT_SOURCE_DIR "/tests/query/claims/" + list);
  int claims = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    ++claims;
    const std::pair<std::string, std::string> row = absl::StrSplit(line, absl::MaxSplits('\t', 1));
    std::string found;
    const std::string refusal = error_of([&] { found = reading_text(row.first); });
    if (row.second.starts_with('!')) {
      EXPECT_NE(refusal.find(row.second.substr(1)), std::string::npos) << row.first << " => " << found << refusal;
    } else {
      EXPECT_TRUE(absl::AsciiStrToLower(found) == absl::AsciiStrToLower(row.second))
          << row.first << " => " << found << " (" << refusal << ")";
    }
  }
  EXPECT_EQ(claims, 100);
}

TEST(Claims, OfTheFirstHundredAreReadAsMeant) { expect_read_as_meant("first.tsv"); }
TEST(Claims, OfTheSecondHundredAreReadAsMeant) { expect_read_as_meant("second.tsv"); }

TEST(Claims, HaveTheirOwnWindowUnlessTheCallerGivesOne) {
  const auto lags = [](const char* within) {
    const LagWindow window =
        lag_window(parse_claim("when it rains, it pours within two days", "", within).window, {}, 6);
    return absl::StrCat(window.first, "..", window.last);
  };
  EXPECT_EQ(lags(""), "1..2");
  EXPECT_EQ(lags("0d"), "0..0");
  EXPECT_EQ(lags("3d..5d"), "3..5");
  EXPECT_EQ(lags("2 days before"), "-2..-1");
  EXPECT_HAS(error_of([&] { lags("soonish"); }), "is not a length");
  EXPECT_HAS(error_of([&] { lags("5d..3d"); }), "ends before it starts");
  EXPECT_EQ(parse_claim("rain", "floods within sight").consequent, "floods within sight");
}

TEST(Claims, AWindowsWordsAreReadBackAsThatWindow) {
  for (const char* tick : {"1d", "1h"}) {
    const Clock clock(parse_tick_length(tick), {});
    for (const char* within : {"0d", "2d", "40d", "0d..3d", "3d..5d", "2 days later", "a week later", "3 days before",
                               "3 days either way"}) {
      const LagWindow window = lag_window(parse_window(within), clock, 6);
      const LagWindow again = lag_window(parse_window(window_words(window, clock)), clock, 6);
      EXPECT_TRUE(std::tie(window.first, window.last, window.unit, window.order) ==
                  std::tie(again.first, again.last, again.unit, again.order))
          << tick << " " << within << ": " << window_words(window, clock);
    }
  }
}

TEST(Claims, AMovesSizeMayBeThatOfADay) {
  EXPECT_EQ(event_terms("oil prices fall 10 percent in a day").any, event_terms("oil prices fall 10 percent").any);
}

TEST(Almanac, TheMoonIsFullAtTheEclipseOfJanuary2019) {
  constexpr Seconds kNewYear = 1'546'300'800;
  const std::vector<Seconds> moons = almanac_times("full moon", kNewYear, kNewYear + 365 * kDay, {});
  ASSERT_EQ(moons.size(), 12U);
  EXPECT_NEAR(moons[0], kNewYear + 20 * kDay + 5 * kHour + 16 * 60, 600);
  EXPECT_EQ(almanac_times("Friday the 13th", kNewYear, kNewYear + 365 * kDay, {}).size(), 2U);
}

}  // namespace
}  // namespace portent
