#include <gtest/gtest.h>

#include "happenings/amounts.hpp"
#include "happenings/news.hpp"

namespace portent {
namespace {

using Days = News::Days;

TEST(Happenings, AHappeningCountsOnceOnItsFirstReport) {
  const News news{{9, "Fed expected to cut interest rates tomorrow"},
                  {10, "Fed cuts interest rates by a quarter point"},
                  {10, "Federal Reserve lowers rates"},
                  {11, "Stocks rally after Fed rate cut"},
                  {12, "What the Fed's rate cut means for your mortgage"},
                  {30, "Trump urges Fed to cut rates"},
                  {55, "Fed cuts rates again"}};
  EXPECT_EQ(news.days("the Fed cuts interest rates"), (Days{10, 55}));
  const Happening first = news.happenings("the Fed cuts interest rates").at(0);
  EXPECT_GE(first.posts.size(), 2U);
  EXPECT_EQ(first.weight, first.posts.size());
}

TEST(Happenings, TwoLikeHappeningsOnAdjacentDaysStayTwo) {
  const News news{{1, "Strong earthquake hits Chile"},
                  {2, "Strong earthquake hits Japan"},
                  {2, "Chile earthquake death toll rises to 40"},
                  {20, "Singer Orla Venn dies at 71"},
                  {21, "Singer Marek Dovell dies at 84"}};
  EXPECT_EQ(news.days("an earthquake"), (Days{1, 2}));
  EXPECT_EQ(news.days("a singer dies"), (Days{20, 21}));
}

TEST(Happenings, PreviewsAndAnniversariesStartNone) {
  const News news{{1, "North Korea may launch missile next week"},
                  {20, "North Korea threatens to fire missile"},
                  {40, "North Korea fires ballistic missile into the sea"},
                  {70, "Will North Korea test another missile?"},
                  {100, "Japan marks tenth anniversary of earthquake"},
                  {130, "Ten years after the earthquake, a town rebuilds"}};
  EXPECT_EQ(news.days("North Korea launches a missile"), Days{40});
  EXPECT_EQ(news.days("an earthquake"), Days{});
}

TEST(Happenings, NounsObituariesAndTitleCaseReportEvents) {
  const News news{{1, "Blast in Kabul"},
                  {30, "Shipyard explosion injures 16"},
                  {60, "Orla Venn, Jazz Pianist, Is Dead at 91"},
                  {90, "Army Seizes Power in Coup in Mali"}};
  EXPECT_EQ(news.days("an explosion"), (Days{1, 30}));
  EXPECT_EQ(news.days("a musician dies"), Days{60});
  EXPECT_EQ(news.days("a coup"), Days{90});
}

TEST(Happenings, WordsThatNoListKnowsCanBeAskedFor) {
  const News news{{1, "China launches military drills around Taiwan"},
                  {40, "Government shutdown begins as Senate talks fail"},
                  {80, "Trump announces tariffs on steel"},
                  {120, "Zoo welcomes visitors"}};
  EXPECT_EQ(news.days("China holds drills"), Days{1});
  EXPECT_EQ(news.days("a shutdown"), Days{40});
  EXPECT_EQ(news.days("tariffs announced"), Days{80});
}

TEST(Happenings, AVerbIsKnownByTheWordingsThatItsSubjectOrObjectAllows) {
  const News news{{1, "Iran fires new type of ballistic missile"},
                  {40, "Iran fires its foreign minister"},
                  {80, "More than 60 dead in rain and floods across Kenya"}};
  EXPECT_EQ(news.days("Iran launches a missile"), Days{1});
  EXPECT_EQ(news.days("a natural disaster kills someone"), Days{80});
}

TEST(Happenings, ACountryCountsThroughItsCitiesAndPeople) {
  const News news{{1, "Russian missiles strike Kharkiv, killing five"},
                  {20, "Russia bombs Odesa port"},
                  {40, "Ukraine strikes Russian oil depot"},
                  {60, "Japanese prime minister resigns"},
                  {80, "Italian prime minister resigns"}};
  EXPECT_EQ(news.days("Russia strikes Ukraine"), (Days{1, 20}));
  EXPECT_EQ(news.days("a Japanese prime minister resigns"), Days{60});
}

TEST(Happenings, AHappeningTakesItsLatestToll) {
  const News news{{1, "Earthquake kills 12 in Nepal"},         {5, "Death toll in Nepal rises to 1,400"},
                  {40, "Earthquake kills 150 in Peru"},        {42, "Peru quake toll revised down to 80"},
                  {80, "Magnitude 7.3 earthquake hits Chile"}, {120, "5.1-magnitude quake shakes Greece"}};
  EXPECT_EQ(news.days("an earthquake kills at least 100 people"), Days{1});
  EXPECT_EQ(news.days("an earthquake kills fewer than 100 people"), Days{40});
  EXPECT_EQ(news.days("a magnitude 7 earthquake"), Days{80});
}

TEST(Happenings, ModifiersHold) {
  const News news{{1, "Acme stock climbs on strong earnings"},
                  {10, "Chip stocks tumble"},
                  {20, "Stocks tumble as recession fears grow"},
                  {30, "UK inflation rises to 4%"},
                  {60, "China inflation rises in May"}};
  EXPECT_EQ(news.days("stocks rise"), Days{});
  EXPECT_EQ(news.days("stocks fall"), Days{20});
  EXPECT_EQ(news.days("UK inflation rises"), Days{30});
}

TEST(Happenings, ALoneNounKeepsItsModifier) {
  const News news{{1, "General strike paralyses Greece"},
                  {40, "Chicago teachers announce strike"},
                  {80, "Gunman kills 12 in shooting at Ohio mall"},
                  {120, "One dead in shooting outside Texas bar"},
                  {160, "Mass shooting at Florida festival"}};
  EXPECT_EQ(news.days("a general strike"), Days{1});
  EXPECT_EQ(news.days("a mass shooting"), (Days{80, 160}));
}

TEST(Happenings, SensesHold) {
  const News news{{1, "Zelensky: Dead and injured after attack"},
                  {20, "Inside the program Trump killed"},
                  {40, "Pope announces resignation of bishop"},
                  {60, "Judge bars Trump from ending asylum program"},
                  {80, "David Bowie died of cancer on Sunday"}};
  EXPECT_EQ(news.days("a president dies"), Days{});
  EXPECT_EQ(news.days("a pope resigns"), Days{});
  EXPECT_EQ(news.days("a judge bans Trump"), Days{});
  EXPECT_EQ(news.days("a musician dies"), Days{80});
}

TEST(Happenings, AnEventThatOnlySharesWordsWithTheNewsNeverHappened) {
  const News news{{1, "Iran fires 14 missiles in war games"},
                  {30, "Israel strikes Gaza after rocket fire"},
                  {60, "Toyota recalls 300,000 cars"},
                  {90, "Two killed in bus crash in Brooklyn"}};
  EXPECT_EQ(news.days("Israel strikes Iran"), Days{});
  EXPECT_EQ(news.days("Toyota goes bankrupt"), Days{});
  EXPECT_EQ(news.days("a helicopter crashes in New York"), Days{});
}

TEST(Happenings, ACountryIsFoundInItsStatesAndNoOther) {
  const News news{
      {1, "Texas Executes Woman"}, {40, "Woman, 41, Is Executed in Virginia"}, {120, "Iran Executes Woman"}};
  EXPECT_EQ(news.days("a woman is executed in the United States"), (Days{1, 40}));
}

TEST(Amounts, AgesYearsAndTheWoundedAreNoTolls) {
  const News news{{1, "At least 1,200 feared dead in floods"},
                  {1, "Bomb kills dozens and wounds 300"},
                  {1, "Orla Venn, 82, dies"},
                  {1, "Singer killed at 45"},
                  {1, "Gunman kills 9-year-old girl"},
                  {1, "Remembering those killed in 2001"},
                  {1, "Five children killed in fire"}};
  const auto toll = [&](PostId post) { return latest_amount(news.index(), std::array{post}, kToll); };
  EXPECT_EQ(toll(0), 1200);
  EXPECT_EQ(toll(1), 24);
  for (const PostId post : {2, 3, 4, 5}) EXPECT_EQ(toll(post), std::nullopt) << post;
  EXPECT_EQ(toll(6), 5);
}

}  // namespace
}  // namespace portent
