#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "chance/calendar.hpp"
#include "core/sequence.hpp"

namespace portent {

struct SimulationSettings {
  std::uint32_t seed = 1;
  int events = 1000;
  int days = 1095;
  int planted = 0;
  int ticks_a_day = 1;
  double background = 0.05;  ///< The highest daily rate at which a planted consequent comes unprompted.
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
  result.sequence = make_sequence(ticks, events, names, 3);
  for (const auto& [tick, count] : volumes) result.volumes.push_back({tick, count});
  return result;
}

}  // namespace portent
