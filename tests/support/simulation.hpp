#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "chance/calendar.hpp"
#include "core/sequence.hpp"

namespace portent {

/// When some events, otherwise independent, can all occur.
enum class SharedTimes : std::uint8_t { None, WeeksOfYear, EndOfMonth, WeeksOfQuarter, TurnOfMonth, IrregularSpells };

struct SimulationSettings {
  std::uint32_t seed = 1;
  int events = 1000;
  int days = 1095;
  int planted = 0;
  int ticks_a_day = 1;
  double background = 0.05;  ///< The highest daily rate at which a planted consequent comes unprompted.
  SharedTimes shared = SharedTimes::None;
  int sharing = 30;  ///< How many further events keep those times.
};

/// An archive with the irregularities of news. Its events are independent, but for the planted episodes.
struct Simulation {
  Sequence sequence;
  std::vector<Volume> volumes;
  std::set<std::pair<std::string, std::string>> planted;
};

/// What all events share: quiet weekends, growth, moods, big stories, and outages of the feed.
inline std::vector<double> simulate_feed(int days, std::mt19937& random) {
  std::uniform_real_distribution<double> uniform;
  std::normal_distribution<double> normal;
  std::vector<double> feed(days);
  const double growth = 1.5 * uniform(random);
  double mood = 0;
  for (int day = 0; day < days; ++day) {
    mood = 0.7 * mood + 0.15 * normal(random);
    feed[day] = (day % 7 >= 5 ? 0.35 : 1.25) * std::exp(mood + growth * (1.0 * day / days - 0.5));
  }
  for (int spell = 0; spell < days / 100; ++spell) {
    const int first = static_cast<int>(random() % days);
    for (int day = first, end = std::min(days, first + 3 + static_cast<int>(random() % 8)); day < end; ++day)
      feed[day] *= 4;
  }
  for (const int length : {1, 1, 2, 3, 5, 12, 30}) {
    const int first = static_cast<int>(random() % days);
    std::fill(feed.begin() + first, feed.begin() + std::min(days, first + length * days / 1095), 0);
  }
  return feed;
}

/// One event's own daily rate: steady, weekly, trending, seasonal, bursty, or a short-lived story.
inline std::vector<double> simulate_rate(int days, std::mt19937& random) {
  std::uniform_real_distribution<double> uniform;
  const double base = 0.004 * std::pow(100, uniform(random));
  const double draw = uniform(random);
  const int life = 10 + static_cast<int>(random() % 80);
  const auto kind = random() % 6;
  std::vector<double> rate(days);
  bool bursting = false;
  for (int day = 0; day < days; ++day) {
    bursting = uniform(random) < (bursting ? 0.88 : 0.01);
    const std::array<double, 6> rates{base,
                                      day % 7 == static_cast<int>(7 * draw) ? 8 * base : base / 10,
                                      base * std::exp(6 * (draw - 0.5) * (1.0 * day / days - 0.5)),
                                      base * std::exp(1.5 * std::sin(6.283 * (day / 365.0 + draw))),
                                      bursting ? 0.8 : base / 4,
                                      std::abs(day - draw * days) < life / 2.0 ? 0.9 : 0.001};
    rate[day] = rates[kind];
  }
  return rate;
}

/// For each day since 1970, 0 outside the shared times. Where those have an order, the earlier part is 1 and the
/// later 2.
inline std::vector<int> simulate_shared_times(SharedTimes shared, int days, std::mt19937& random) {
  std::vector<int> parts(days);
  for (int day = 0, spell_end = 0; day < days; ++day) {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
    const unsigned month = static_cast<unsigned>(date.month());
    const unsigned of_month = static_cast<unsigned>(date.day());
    if (random() % 60 == 0) spell_end = day + 4 + static_cast<int>(random() % 11);
    const std::array<int, 6> kinds{0,
                                   month == 10 && of_month <= 21,
                                   of_month >= 27,
                                   month % 3 == 1 && of_month >= 15 && of_month < 29,
                                   of_month >= 28 ? 1 : 2 * (of_month <= 2),
                                   day < spell_end};
    parts[day] = kinds[static_cast<int>(shared)];
  }
  return parts;
}

inline Simulation simulate(const SimulationSettings& settings) {
  std::mt19937 random(settings.seed);
  std::uniform_real_distribution<double> uniform;
  const std::vector<double> feed = simulate_feed(settings.days, random);
  Simulation result;
  Strings names;
  std::vector<Tick> ticks;
  std::vector<EventId> events;
  std::map<Tick, std::uint32_t> volumes;
  const auto occur = [&](EventId event, int day) {
    if (day >= settings.days || feed[day] == 0) return;
    // Most news comes in the afternoon.
    ticks.push_back(Tick{day} * settings.ticks_a_day +
                    static_cast<int>(std::sqrt(uniform(random)) * settings.ticks_a_day));
    events.push_back(event);
    ++volumes[ticks.back()];
  };
  const auto add_event = [&](const std::vector<double>& rate) {
    names.push_back("e" + std::to_string(names.size()));
    for (int day = 0; day < settings.days; ++day) {
      if (uniform(random) < 1 - std::exp(-rate[day] * feed[day])) occur(static_cast<EventId>(names.size() - 1), day);
    }
    return static_cast<EventId>(names.size() - 1);
  };
  for (int i = 0; i < settings.events - 2 * settings.planted; ++i) add_event(simulate_rate(settings.days, random));
  for (int i = 0; i < settings.planted; ++i) {
    const EventId a = add_event(std::vector<double>(settings.days, 0));
    const EventId b = add_event(std::vector<double>(settings.days, settings.background * uniform(random)));
    for (int count = 0; count < 30;) {
      const int day = static_cast<int>(random() % settings.days);
      if (feed[day] == 0) continue;
      ++count;
      occur(a, day);
      if (uniform(random) < 0.8) occur(b, day + 1 + static_cast<int>(random() % 3));
    }
    result.planted.emplace(names[a], names[b]);
  }
  if (settings.shared != SharedTimes::None) {
    const std::vector<int> parts = simulate_shared_times(settings.shared, settings.days, random);
    for (int i = 0; i < settings.sharing; ++i) {
      const int own = 1 + i % std::ranges::max(parts);
      const double within = 0.1 + 0.6 * uniform(random);
      std::vector<double> rate(settings.days);
      std::ranges::transform(parts, rate.begin(), [&](int part) { return part == own ? within : 0.001; });
      add_event(rate);
    }
  }
  result.sequence = make_sequence(ticks, events, names, 3);
  for (const auto& [tick, count] : volumes) result.volumes.push_back({tick, count});
  return result;
}

}  // namespace portent
