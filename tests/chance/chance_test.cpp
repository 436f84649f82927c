#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "chance/binomial.hpp"
#include "chance/moves.hpp"
#include "chance/odds.hpp"
#include "chance/variants.hpp"
#include "core/parallel.hpp"
#include "support/scratch.hpp"
#include "support/simulation.hpp"

namespace portent {
namespace {

Calendar steady(Tick days, Tick gap_first = 0, Tick gap_end = 0) {
  std::vector<Volume> volumes;
  for (Tick day = 0; day < days; ++day) {
    if (day < gap_first || day >= gap_end) volumes.push_back({day, 50});
  }
  return {volumes, Clock(), 6};
}

Odds odds_of(const Calendar& calendar, const std::vector<Tick>& antecedent, const std::vector<Tick>& consequent) {
  Profile profile(calendar);
  profile.assign(consequent);
  return Judge(calendar, {}).odds(antecedent, profile);
}

std::vector<Tick> every(Tick step, Tick first, Tick end) {
  std::vector<Tick> ticks;
  for (Tick tick = first; tick < end; tick += step) ticks.push_back(tick);
  return ticks;
}

/// How many discoveries were planted, and how many were not.
std::pair<int, int> discoveries(const SimulationSettings& settings) {
  const auto [sequence, volumes, planted] = simulate(settings);
  const Calendar calendar(volumes, Clock(), 6);
  Progress progress;
  const Search search = search_all(sequence, calendar, 3, progress);
  const Judge judge(calendar, calibrate(search, sequence, calendar.reach()));
  std::pair<int, int> counts;
  Profile profile(calendar);
  for (const auto& [a, b, statistic] : search.findings) {
    if (judge.least_q(statistic) > kSignificant) break;
    profile.assign(sequence.ticks_of(b));
    if (judge.odds(sequence.ticks_of(a), profile).q_value > kSignificant) continue;
    ++(planted.contains({std::string(sequence.names[a]), std::string(sequence.names[b])}) ? counts.first
                                                                                          : counts.second);
  }
  return counts;
}

TEST(Binomial, AgreesWithWorkedValues) {
  EXPECT_NEAR(binomial_tail(5, 6, 3), 7.0 / 64, 1e-12);
  EXPECT_NEAR(binomial_tail(1, 10, 1), 1 - std::pow(0.9, 10), 1e-12);
  EXPECT_NEAR(binomial_tail(10, 5000, 2500), 1, 1e-9);
  EXPECT_NEAR(likelihood_ratio(4, 4, 1), 4 * std::log(4), 1e-12);
  EXPECT_EQ(likelihood_ratio(1, 4, 2), 0);
}

TEST(Odds, TrialsDoNotOverlapAndAHitIsAWindowWithTheConsequent) {
  // 102 falls in the window of 100; 106 does not. 207 is a tick too late, and the same day does not count.
  const Odds odds = odds_of(steady(700), {100, 102, 106, 200, 300}, {103, 112, 207, 300});
  EXPECT_EQ(odds.trials, 4U);
  EXPECT_EQ(odds.hits, 2U);
}

TEST(Odds, AChanceIsTheLargerOfTheOverallAndTheLocalRate) {
  const Calendar calendar = steady(700);
  const std::vector<Tick> spell = every(1, 300, 400);
  EXPECT_NEAR(odds_of(calendar, {350}, spell).expected, 1, 1e-9);
  EXPECT_NEAR(odds_of(calendar, {100}, spell).expected, 105.0 / 696, 1e-9);
}

TEST(Odds, MoreIsExpectedOfABusyWeek) {
  std::vector<Volume> volumes(700);
  for (Tick day = 0; day < 700; ++day) volumes[day] = {day, day > 350 && day < 357 ? 200U : 50U};
  const std::vector<Tick> monthly = every(30, 0, 700);
  EXPECT_GT(odds_of({volumes, Clock(), 6}, {350}, monthly).expected, 2 * odds_of(steady(700), {350}, monthly).expected);
}

TEST(Odds, TheWeekdayAloneMakesNoPattern) {
  const Odds odds = odds_of(steady(700), every(7, 0, 690), every(7, 1, 700));
  EXPECT_EQ(odds.hits, odds.trials);
  EXPECT_EQ(odds.p_value, 1);
}

TEST(Odds, StoriesThatMerelyRunTogetherAreNotSurprising) {
  EXPECT_GT(odds_of(steady(120), every(1, 40, 58), every(1, 35, 70)).p_value, kSignificant);
}

TEST(Odds, WindowsInAGapOrPastTheEndAreNoMisses) {
  EXPECT_EQ(odds_of(steady(700, 200, 230), {100, 199, 698}, {101}).trials, 1U);
}

TEST(Odds, AShortArchiveGetsNoNumber) {
  const Odds odds = odds_of(steady(40), {1, 10, 20}, {2, 11, 21});
  EXPECT_EQ(odds.hits, 3U);
  EXPECT_TRUE(std::isnan(odds.expected) && std::isnan(odds.p_value) && std::isnan(odds.q_value));
}

TEST(Profile, MarkingWindowsOnDemandGivesWhatMarkingAllDoes) {
  std::mt19937 random(1);
  std::vector<Volume> volumes;
  for (Tick tick = 0; tick < 4000; ++tick) {
    if (tick < 1500 || tick > 1900) volumes.push_back({tick, 50});
  }
  const auto some_ticks = [&](unsigned one_in) {
    std::vector<Tick> ticks;
    for (const Volume& volume : volumes) {
      if (random() % one_in == 0) ticks.push_back(volume.tick);
    }
    return ticks;
  };
  for (const std::int64_t reach : {6, 20, 70, 200}) {
    const Calendar calendar(volumes, Clock(), reach);
    Profile lazy(calendar);
    Profile whole(calendar);
    for (const unsigned one_in : {5, 60, 400}) {
      const std::vector<Tick> consequent = some_ticks(one_in);
      lazy.assign(consequent);
      whole.assign(consequent);
      EXPECT_DOUBLE_EQ(lazy.rate() * static_cast<double>(calendar.slots()), static_cast<double>(whole.slots().size()));
      for (int i = 0; i < 20; ++i) {
        const std::vector<Trial> trials = calendar.trials(some_ticks(700));
        EXPECT_EQ(lazy.hits(trials, 0), std::ranges::count_if(trials, [&](Trial t) { return whole.holds(t.slot); }));
        for (std::size_t limit = 0; limit < kLagLimits; ++limit)
          EXPECT_EQ(lazy.outcome(trials, i % 3, limit).expected, whole.outcome(trials, i % 3, limit).expected);
      }
    }
  }
}

TEST(Calendar, RefusesASpanPastItsLimit) {
  const std::vector<Volume> volumes{{0, 1}, {kMaxTicks, 1}};
  EXPECT_HAS(error_of([&] { Calendar(volumes, Clock(), 6); }), "--tick");
}

TEST(Search, IndependentEventsGiveNoDiscovery) {
  for (const std::uint32_t seed : {1, 2, 3}) EXPECT_EQ(discoveries({.seed = seed, .events = 300}).second, 0) << seed;
}

TEST(Search, SharedTimetablesAndSpellsSeldomGiveADiscovery) {
  using enum SharedTimes;
  int discovered = 0;
  for (const SharedTimes shared : {WeeksOfYear, EndOfMonth, WeeksOfQuarter, TurnOfMonth, IrregularSpells}) {
    for (const std::uint32_t seed : {1, 2})
      discovered += discoveries({.seed = seed, .events = 30, .days = 2500, .shared = shared, .sharing = 8}).second;
  }
  // q allows a fluke in one archive of twenty.
  EXPECT_LE(discovered, 1);
}

TEST(Search, FindsPlantedEpisodes) {
  const auto [right, wrong] = discoveries({.events = 300, .planted = 20});
  EXPECT_GE(right, 19);
  EXPECT_LE(wrong, 1);
}

TEST(Search, VariantsOfOneLinkAreOneDiscovery) {
  const auto [plain, volumes, planted] = simulate({.events = 60, .planted = 2});
  // Each planted antecedent also goes by ten other names.
  std::vector<Tick> ticks;
  std::vector<EventId> events;
  Strings names;
  for (EventId event = 0; event < plain.events(); ++event) {
    const bool leads = std::ranges::any_of(planted, [&](const auto& pair) { return pair.first == plain.names[event]; });
    for (int alias = 0; alias < (leads ? 11 : 1); ++alias) {
      std::ranges::copy(plain.ticks_of(event), std::back_inserter(ticks));
      events.resize(ticks.size(), static_cast<EventId>(names.size()));
      names.push_back(std::string(plain.names[event]) + "/" + std::to_string(alias));
    }
  }
  const Sequence sequence = make_sequence(ticks, events, names, 1);
  Progress progress;
  const Search search = search_all(sequence, Calendar(volumes, Clock(), 6), 3, progress);
  const auto strong = [](const Calibration& calibration) {
    return std::accumulate(calibration.real.begin() + Calibration::bin(10), calibration.real.end(), std::uint64_t{0});
  };
  EXPECT_EQ(strong(search.calibration), 22);
  EXPECT_EQ(strong(count_variants_once(search, sequence, 6)), 2);
}

TEST(Search, ALinksMirrorImageDoesNotCountAsLuck) {
  for (const int planted : {1, 20})
    EXPECT_EQ(discoveries({.events = 300, .planted = planted, .background = 0}).first, planted);
}

TEST(Search, TheSieveMissesNoPairOnAnyThreadsOrShares) {
  for (const int ticks_a_day : {1, 24}) {
    const auto [sequence, volumes, planted] =
        simulate({.events = 150, .days = 200, .planted = 3, .ticks_a_day = ticks_a_day});
    const Calendar calendar(volumes, Clock({kDay / ticks_a_day}, Zone()), 6);
    std::vector<EventId> all(sequence.events());
    std::iota(all.begin(), all.end(), 0);
    Search plain;
    with_threads(1, [&] { plain = search_among(sequence, calendar, 3, all, all); });
    Progress progress;
    Search sieved = search_all(sequence, calendar, 3, progress, {0, 2});
    sieved.add(search_all(sequence, calendar, 3, progress, {1, 2}));
    sieved.sort();
    EXPECT_EQ(plain.calibration.shifted, sieved.calibration.shifted);
    EXPECT_FALSE(plain.findings.empty());
    EXPECT_TRUE(plain.findings == sieved.findings);
  }
}

TEST(Search, ALongAndAShortListOfConsequentsCountAlike) {
  const auto [sequence, volumes, planted] = simulate({.events = 150, .days = 200, .planted = 3});
  const Calendar calendar(volumes, Clock(), 6);
  // The same 600 pairs either way, and so the same gate.
  const std::vector<EventId> many(30, 40);
  const std::vector<EventId> few(20, 40);
  for (EventId antecedent = 0; antecedent < 20; ++antecedent) {
    const Search by_index = search_among(sequence, calendar, 3, std::vector(few.size(), antecedent), many);
    const Search by_trials = search_among(sequence, calendar, 3, std::vector(many.size(), antecedent), few);
    EXPECT_EQ(by_index.calibration.shifted, by_trials.calibration.shifted);
    EXPECT_EQ(by_index.calibration.real, by_trials.calibration.real);
  }
}

TEST(Moves, AShutMarketHasNoMoveAndALargeOneIsMarked) {
  std::vector<SeriesPoint> points;
  for (int day = 0; day < 60; ++day) {
    if (day % 7 < 5) points.push_back({day * kDay, day >= 50 ? 80.0 : 100.0 + day % 2});
  }
  std::vector<std::pair<Tick, std::string_view>> large;
  for (const Move& move : series_moves(points, Clock())) {
    EXPECT_LT(move.tick % 7, 5);
    EXPECT_EQ(move.to > move.from, move.verb == "rise" || move.verb == "soar");
    if (move.verb == "soar" || move.verb == "plunge") large.emplace_back(move.tick, move.verb);
  }
  EXPECT_EQ(large, (decltype(large){{50, "plunge"}}));
}

}  // namespace
}  // namespace portent
