#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "chance/effect.hpp"
#include "chance/recurrence.hpp"

namespace portent {
namespace {

using Unit = LagWindow::Unit;
using Order = LagWindow::Order;

constexpr Tick kDays = 730;
constexpr int kWorlds = 200;

/// Two years with quiet weekends, growth and seasons, which every event shares.
class World {
 public:
  explicit World(int seed) : random_(seed) {}

  static double level(Tick day) {
    const auto time = static_cast<double>(day);
    return ((day + 3) % 7 < 5 ? 1.2 : 0.5) * (0.6 + 0.8 * time / kDays) * (1 + 0.3 * std::sin(time / 58));
  }

  static Calendar calendar(const LagWindow& window) {
    std::vector<Volume> volumes;
    volumes.reserve(kDays);
    for (Tick day = 0; day < kDays; ++day) volumes.push_back({day, static_cast<std::uint32_t>(100 * level(day))});
    return {volumes, {}, window.width()};
  }

  std::vector<Moment> event(double rate, std::uint32_t participants = 1) {
    std::vector<Moment> moments;
    for (Tick day = 0; day < kDays; ++day) {
      for (int n = std::poisson_distribution(rate * level(day))(random_); n > 0; --n) {
        // Some participants are in the news far more than others.
        const auto who = static_cast<std::uint32_t>(std::min(random_() % participants, random_() % participants));
        moments.push_back({day, static_cast<Seconds>(random_() % kDay), who});
      }
    }
    return moments;
  }

 private:
  std::mt19937 random_;
};

void expect_calibrated(const std::string& form, const std::function<double(World&)>& p_value) {
  int alarms = 0;
  for (int seed = 0; seed < kWorlds; ++seed) {
    World world(seed);
    alarms += p_value(world) <= kSignificant;
  }
  std::cout << form << ": p <= 0.05 in " << alarms << " of " << kWorlds << "\n";
  EXPECT_LE(alarms, kWorlds * kSignificant) << form;
}

TEST(Timing, IsCalibratedAndFindsAPlantedLinkInEveryForm) {
  const std::map<std::string, std::pair<TimingTest, std::int64_t>> forms{
      {"same day", {{{0, 0}}, 0}},
      {"same day, in order", {{{0, 0, Unit::Ticks, Order::FirstEarlier}}, 0}},
      {"next trading day", {{{1, 1, Unit::TradingDays}}, 1}},
      {"a week later", {{{6, 8}}, 7}},
      {"before", {{{-6, -1}}, -2}},
      {"either way", {{{-3, 3}}, 1}},
      {"within a month", {{{1, 30}}, 20}},
      {"same participant", {{{1, 6}}, 2}}};
  for (const auto& [name, form] : forms) {
    const auto& [test, lag] = form;
    const Calendar calendar = World::calendar(test.window);
    const std::uint32_t participants = name == "same participant" ? 8 : 1;
    const double rate = 0.3 * participants / static_cast<double>(test.window.width());
    expect_calibrated(name, [&](World& world) {
      const std::vector<Moment> first = world.event(0.05, participants);
      return test_timing(calendar, test, first, world.event(rate, participants)).odds.p_value;
    });
    World world(0);
    const std::vector<Moment> first = world.event(lag > 10 ? 0.02 : 0.08, participants);
    std::vector<Moment> second = world.event(rate / 4, participants);
    for (const Moment& cause : first) second.push_back({cause.tick + lag, cause.clock + 1, cause.participant});
    EXPECT_LE(test_timing(calendar, test, first, second).odds.p_value, lag > 10 ? 0.3 : 0.001) << name;
  }
}

TEST(Timing, IsCalibratedForAbsenceAndForAPickedWindow) {
  const TimingTest absence{{1, 6}, true};
  const Calendar week = World::calendar(absence.window);
  expect_calibrated("absence", [&](World& world) {
    const std::vector<Moment> first = world.event(0.05);
    return test_timing(week, absence, first, world.event(0.15)).odds.p_value;
  });
  std::vector<std::pair<LagWindow, Calendar>> windows;
  for (const LagWindow window : {LagWindow{0, 0}, {1, 1}, {1, 2}, {1, 3}, {1, 7}, {1, 14}, {6, 8}, {-1, -1}, {-7, -1}})
    windows.emplace_back(window, World::calendar(window));
  expect_calibrated("best of nine windows", [&](World& world) {
    const std::vector<Moment> first = world.event(0.03);
    const std::vector<Moment> second = world.event(0.1);
    double least = 1;
    for (const auto& [window, calendar] : windows)
      least =
          std::min(least, test_timing(calendar, {window}, first, second).odds.p_value * windows_to_pick_from(window));
    return least;
  });
}

TEST(Timing, ClocksDecideTheOrderOnOneDay) {
  const TimingTest test{{0, 0, Unit::Ticks, Order::FirstEarlier}};
  const Timing found =
      test_timing(World::calendar(test.window), test, {{10, 500}, {20, 500}, {30, 500}}, {{10, 900}, {20, 100}, {30}});
  ASSERT_EQ(found.trials.size(), 3U);
  EXPECT_TRUE(found.trials[0].is_hit && !found.trials[0].is_order_unknown);
  EXPECT_FALSE(found.trials[1].is_hit);
  EXPECT_TRUE(found.trials[2].is_hit && found.trials[2].is_order_unknown);
}

TEST(Timing, AWeekendSharesItsNextTradingDayWithFriday) {
  const TimingTest test{{1, 1, Unit::TradingDays}};
  // Day 8 is a Friday.
  const Timing found = test_timing(World::calendar(test.window), test, {{8}, {9}, {11}}, {{11}});
  ASSERT_EQ(found.trials.size(), 2U);
  EXPECT_EQ(found.trials[0].lag, 3);
  EXPECT_EQ(found.trials[1].first, 12);
}

TEST(Recurrence, IsCalibratedAndNotRaisedByTheRunsThemselves) {
  for (const std::uint32_t length : {2U, 3U}) {
    const TimingTest test{{length == 2 ? 1 : 0, 6}};
    const Calendar calendar = World::calendar(test.window);
    for (const double rate : {0.03, 0.25}) {
      expect_calibrated("runs of " + std::to_string(length) + " at " + std::to_string(rate), [&](World& world) {
        return test_recurrence(calendar, test, length, world.event(rate)).odds.p_value;
      });
    }
    std::vector<Moment> threes;
    for (Tick day = 20; day < kDays - 20; day += 61) threes.insert(threes.end(), {{day}, {day + 2}, {day + 5}});
    const Odds odds = test_recurrence(calendar, test, length, threes).odds;
    EXPECT_EQ(odds.hits, odds.trials);
    EXPECT_LT(odds.expected, 0.35 * odds.trials);
    EXPECT_LT(odds.p_value, 1e-4);
  }
}

TEST(Effect, HasTheBoundsOfClopperAndPearson) {
  const Effect effect = effect_of({5, 10, 2.5}, 2.5).value();
  EXPECT_DOUBLE_EQ(effect.ratio, 2);
  EXPECT_NEAR(effect.low, 1.871 / 2.5, 1e-3);
  EXPECT_NEAR(effect.high, 8.129 / 2.5, 1e-3);
}

}  // namespace
}  // namespace portent
