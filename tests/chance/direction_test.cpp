#include "chance/direction.hpp"

#include <gtest/gtest.h>

#include <random>

#include "chance/families.hpp"
#include "chance/precedences.hpp"
#include "chance/timetable.hpp"

namespace portent {
namespace {

TEST(Direction, EventsThatProvokeEachOtherShowItByTheDelay) {
  std::vector<Tick> first, provoked, alongside;
  for (Tick bout = 0; bout < 60; ++bout) {
    first.push_back(50 * bout);
    provoked.push_back(50 * bout + (bout % 2 == 0 ? 1 : -1));
    alongside.push_back(50 * bout + bout % 3 - 1);
  }
  EXPECT_GT(precedence(first, provoked, 1, 6).p_value(), 0.5);
  EXPECT_LT(direction_p(first, provoked, 1, 6), 1e-6);
  EXPECT_GT(direction_p(first, alongside, 1, 6), 0.5);
}

TEST(Direction, AllPairsAtOnceCountAsEachAlone) {
  std::mt19937 random(1);
  Lists<Tick> ticks;
  for (const unsigned one_in : {2, 5, 20, 40}) {
    for (Tick tick = 0; tick < 2000; ++tick) {
      if (random() % one_in == 0) ticks.values.push_back(tick);
    }
    ticks.close();
  }
  const std::vector<OrderedPair> pairs = all_precedences(ticks, ticks, 6, 1);
  EXPECT_EQ(pairs.size(), 12U);
  for (const auto& [a, b, counts] : pairs) {
    const Precedence alone = precedence(ticks[a], ticks[b], 1, 6);
    EXPECT_EQ(std::pair(counts.after, counts.before), std::pair(alone.after, alone.before));
  }
}

TEST(Families, ManyVariantsOfOneLinkCarryNoFlukeIn) {
  Lists<double> p_values;
  p_values.values.assign(100, 1e-9);
  p_values.close();
  for (int family = 0; family < 9; ++family) {
    p_values.values.push_back(family == 0 ? 0.02 : 0.9);
    p_values.close();
  }
  const std::vector<double> q_values = family_q_values(p_values);
  EXPECT_NEAR(q_values[0], 1e-8, 1e-12);
  EXPECT_NEAR(q_values[100], 0.1, 1e-12);
}

TEST(Timetable, KeepsAMonthsLastDayAndItsFirstFriday) {
  const Timetable timetable(Clock(), 0, 400);
  constexpr int kNext = Timetable::kPeriodsEachWay;
  EXPECT_EQ(timetable.alike(30)[0][kNext], 58);  // 31 January 1970, and 28 February.
  EXPECT_EQ(timetable.alike(1)[1][kNext], 36);   // 2 January, and 6 February.
  EXPECT_EQ(timetable.alike(1)[5][kNext], 365);
}

}  // namespace
}  // namespace portent
