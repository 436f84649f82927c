#include "chance/sequential.hpp"

#include <gtest/gtest.h>

#include <iostream>

#include "chance/binomial.hpp"
#include "chance/forecast.hpp"
#include "support/simulation.hpp"

namespace portent {
namespace {

constexpr Tick kDayOfNaming = 365;

std::vector<Moment> moments_of_ticks(std::span<const Tick> ticks) {
  std::vector<Moment> moments;
  for (const Tick tick : ticks) moments.push_back({tick});
  return moments;
}

/// Whether p is 0.05 or less at any look, with one after each trial from the day of naming on.
bool ever_beats_luck(const Simulation& news, const Calendar& calendar, const TimingTest& test, EventId a, EventId b) {
  const std::vector<Moment> second = moments_of_ticks(news.sequence.ticks_of(b));
  const Forecaster forecaster(calendar, news.volumes, test, second);
  SequentialTest record;
  for (const TimedTrial& trial :
       test_timing(calendar, test, moments_of_ticks(news.sequence.ticks_of(a)), second).trials) {
    const std::optional<double> chance = trial.start > kDayOfNaming ? forecaster.chance(trial, true) : std::nullopt;
    if (chance) record.add(trial.is_hit, *chance);
    if (record.odds().p_value <= kSignificant) return true;
  }
  return false;
}

TEST(Sequential, LookingAfterEveryTrialFoolsTheBinomialButNotTheSequentialP) {
  std::mt19937 random(1);
  constexpr int kClaims = 400;
  constexpr double kChance = 0.3;
  int sequential = 0;
  int binomial = 0;
  for (int claim = 0; claim < kClaims; ++claim) {
    SequentialTest record;
    bool fooled_sequential = false;
    bool fooled_binomial = false;
    for (int trial = 0; trial < 200; ++trial) {
      record.add(random() % 1000 < 1000 * kChance, kChance);
      const Odds& odds = record.odds();
      fooled_sequential |= odds.p_value <= kSignificant;
      fooled_binomial = fooled_binomial || binomial_tail(odds.hits, odds.trials, odds.expected) <= kSignificant;
    }
    sequential += fooled_sequential;
    binomial += fooled_binomial;
  }
  std::cout << "Of " << kClaims << ": sequential " << sequential << ", binomial " << binomial << "\n";
  EXPECT_LE(sequential, kClaims * kSignificant);
  EXPECT_GT(binomial, 3 * kClaims * kSignificant);
}

TEST(Sequential, InSimulatedNewsFewIdleClaimsEverBeatLuckAndMostRealOnesDo) {
  int idle = 0, idle_found = 0, absences_found = 0, real = 0, real_found = 0;
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    const Simulation news = simulate({.seed = seed, .events = 110, .planted = 5});
    const Calendar calendar(news.volumes, Clock(), 6);
    const Strings& names = news.sequence.names;
    for (EventId a = 0; a < names.size(); ++a) {
      for (EventId b = 0; b < names.size(); ++b) {
        const auto is_planted = [&](EventId x, EventId y) {
          return news.planted.contains({std::string(names[x]), std::string(names[y])});
        };
        if (is_planted(a, b)) {
          ++real;
          real_found += ever_beats_luck(news, calendar, {{1, 6}}, a, b);
        } else if (a % 2 == 0 && b == a + 1 && !is_planted(b, a)) {
          ++idle;
          idle_found += ever_beats_luck(news, calendar, {{1, 6}}, a, b);
          absences_found += ever_beats_luck(news, calendar, {{1, 6}, true}, a, b);
        }
      }
    }
  }
  std::cout << "Idle: " << idle_found << " and, with not, " << absences_found << " of " << idle
            << ". Real: " << real_found << " of " << real << "\n";
  EXPECT_LE(idle_found, idle * kSignificant);
  EXPECT_LE(absences_found, idle * kSignificant);
  EXPECT_GE(real_found, real * 0.8);
}

TEST(Sequential, AChanceDoesNotDependOnTheWindowsOutcomeOrOnLaterNews) {
  std::vector<Volume> volumes;
  std::vector<Moment> second;
  for (Tick day = 0; day < 400; ++day) {
    volumes.push_back({day, 50});
    if (day % 21 == 3 && day < 280) second.push_back({day});
  }
  const TimingTest test{{1, 6}};
  const TimedTrial trial{.start = 280, .first = 281, .last = 286};
  const std::span<const Volume> so_far = std::span(volumes).first(281);
  const Calendar short_calendar(so_far, Clock(), 6);
  const std::optional<double> before = Forecaster(short_calendar, so_far, test, second).chance(trial, false);
  EXPECT_NEAR(before.value(), 1.0 / 3, 0.07);
  for (Tick day = 281; day < 400; ++day) second.push_back({day});
  const Calendar calendar(volumes, Clock(), 6);
  const Forecaster later(calendar, volumes, test, second);
  EXPECT_NEAR(later.chance(trial, true).value(), *before, 1e-12);
  EXPECT_FALSE(later.chance({.start = 30, .first = 31, .last = 36}, true));
}

}  // namespace
}  // namespace portent
