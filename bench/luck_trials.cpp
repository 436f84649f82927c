// How often the luck test raises a false alarm, how much it finds, and whether its p-values are too small.
//
//   luck_trials [ARCHIVES [WORD]]      Only the rows with that word in their title.

#include <absl/strings/match.h>
#include <absl/strings/str_format.h>

#include <array>
#include <cstdio>
#include <string>

#include "../tests/support/simulation.hpp"
#include "chance/odds.hpp"
#include "chance/variants.hpp"

namespace portent {
namespace {

constexpr std::array kLevels{0.05, 0.01, 0.001, 0.0001};

struct Totals {
  int archives_with_false = 0;
  double found = 0;
  double false_share = 0;
  double pairs = 0;
  std::array<double, kLevels.size()> below{};
};

void try_archive(const SimulationSettings& settings, std::int64_t reach, Totals& totals) {
  const auto [sequence, volumes, planted] = simulate(settings);
  const Calendar calendar(volumes, Clock({kDay / settings.ticks_a_day}, Zone()), reach);
  Progress progress;
  const Search search = search_all(sequence, calendar, 3, progress);
  const Judge judge(calendar, calibrate(search, sequence, calendar.reach()));
  Profile profile(calendar);
  double right = 0;
  double wrong = 0;
  for (const auto& [a, b, statistic] : search.findings) {
    if (judge.least_q(statistic) > 0.05) break;
    profile.assign(sequence.ticks_of(b));
    if (judge.odds(sequence.ticks_of(a), profile).q_value > 0.05) continue;
    ++(planted.contains({std::string(sequence.names[a]), std::string(sequence.names[b])}) ? right : wrong);
  }
  totals.archives_with_false += wrong > 0 ? 1 : 0;
  totals.found += right / std::max(1, settings.planted);
  totals.false_share += wrong / std::max(1.0, right + wrong);
  for (EventId b = 0; settings.planted == 0 && b < sequence.events(); b += 37) {
    profile.assign(sequence.ticks_of(b));
    for (EventId a = 0; a < sequence.events(); ++a) {
      if (a == b) continue;
      const double p = judge.odds(sequence.ticks_of(a), profile).p_value;
      ++totals.pairs;
      for (std::size_t i = 0; i < kLevels.size(); ++i) totals.below[i] += p <= kLevels[i] ? 1 : 0;
    }
  }
}

void report(const char* title, SimulationSettings settings, std::int64_t reach, int archives) {
  Totals totals;
  for (int i = 0; i < archives; ++i, ++settings.seed) try_archive(settings, reach, totals);
  absl::PrintF("%-34s a false discovery in %d of %d", title, totals.archives_with_false, archives);
  if (settings.planted > 0)
    absl::PrintF("; found %.1f%%, false %.2f%%", 100 * totals.found / archives, 100 * totals.false_share / archives);
  for (std::size_t i = 0; settings.planted == 0 && i < kLevels.size(); ++i)
    absl::PrintF("; p<=%g: %.2g", kLevels[i], totals.below[i] / totals.pairs);
  absl::PrintF("\n");
  std::fflush(stdout);
}

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using portent::SharedTimes;
  const int archives = argc > 1 ? std::stoi(argv[1]) : 100;
  const auto report = [&](const char* title, const portent::SimulationSettings& settings, std::int64_t reach) {
    if (argc < 3 || absl::StrContains(title, argv[2])) portent::report(title, settings, reach, archives);
  };
  report("independent, 3 years", {.seed = 1000}, 6);
  report("independent, interval 2", {.seed = 2000}, 1);
  report("independent, interval 30", {.seed = 3000}, 29);
  report("independent, 4 months", {.seed = 4000, .days = 120}, 6);
  report("independent, 6-hour ticks", {.seed = 5000, .ticks_a_day = 4}, 6);
  report("shared weeks of the year", {.seed = 10000, .events = 300, .days = 3650, .shared = SharedTimes::WeeksOfYear},
         6);
  report("shared end of the month", {.seed = 11000, .events = 300, .shared = SharedTimes::EndOfMonth}, 6);
  report("shared weeks of the quarter",
         {.seed = 12000, .events = 300, .days = 1825, .shared = SharedTimes::WeeksOfQuarter}, 6);
  report("shared turn of the month, in order", {.seed = 13000, .events = 300, .shared = SharedTimes::TurnOfMonth}, 6);
  report("shared irregular spells",
         {.seed = 14000, .events = 300, .days = 3650, .shared = SharedTimes::IrregularSpells}, 6);
  report("shared spells, eight events",
         {.seed = 16000, .events = 30, .days = 2500, .shared = SharedTimes::IrregularSpells, .sharing = 8}, 6);
  report("20 planted beside spells", {.seed = 15000, .planted = 20, .shared = SharedTimes::IrregularSpells}, 6);
  report("20 planted", {.seed = 6000, .planted = 20}, 6);
  report("20 planted, interval 4", {.seed = 7000, .planted = 20}, 3);
  report("20 planted, never unprompted", {.seed = 9000, .planted = 20, .background = 0}, 6);
  report("1 planted", {.seed = 8000, .planted = 1}, 6);
}
