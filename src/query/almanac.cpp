#include "query/almanac.hpp"

#include <chrono>
#include <cmath>
#include <numbers>

#include "query/phrasing.hpp"

namespace portent {
namespace {

constexpr std::array<std::string_view, 3> kAlmanacLists{"full moon", "new moon", "friday 13"};
constexpr double kLunation = 29.530588861;
/// The new moon of 6 January 2000, in days since 1970.
constexpr double kFirstNewMoon = 10962.59766;

/// Whole numbers of `lunations` are new moons, and halves full ones. The largest terms of Meeus, Astronomical
/// Algorithms, chapter 49.
Seconds moon_time(double lunations) {
  const auto angle = [&](double start, double step) { return (start + step * lunations) * std::numbers::pi / 180; };
  const double sun = angle(2.5534, 29.1053567);
  const double moon = angle(201.5643, 385.81693528);
  const double latitude = angle(160.7108, 390.67050284);
  const double days = kFirstNewMoon + kLunation * lunations - 0.4067 * std::sin(moon) + 0.1727 * std::sin(sun) +
                      0.0161 * std::sin(2 * moon) + 0.0104 * std::sin(2 * latitude) + 0.0074 * std::sin(moon - sun) -
                      0.0051 * std::sin(moon + sun) + 0.0021 * std::sin(2 * sun);
  return std::llround(days * kDay);
}

}  // namespace

std::optional<std::string_view> almanac_day(std::string_view words) {
  const Spoken spoken = spoken_words(words);
  for (const std::string_view list : kAlmanacLists) {
    if (listed_at(spoken, 0, list) == spoken.size()) return claim_list(list)[0];
  }
  return std::nullopt;
}

std::vector<Seconds> almanac_times(std::string_view name, Seconds first, Seconds last, const Zone& zone) {
  std::vector<Seconds> times;
  if (name == claim_list(kAlmanacLists[2])[0]) {
    for (Tick day = floor_div(first, kDay) - 1; day <= floor_div(last, kDay) + 1; ++day) {
      const std::chrono::sys_days date{std::chrono::days(day)};
      if (std::chrono::weekday(date) == std::chrono::Friday &&
          std::chrono::year_month_day(date).day() == std::chrono::day(13))
        times.push_back(zone.from_wall(day * kDay));
    }
  } else {
    const double phase = name == claim_list(kAlmanacLists[0])[0] ? 0.5 : 0;
    auto lunation = std::llround((static_cast<double>(first) / kDay - kFirstNewMoon) / kLunation) - 2;
    while (times.empty() || times.back() <= last) times.push_back(moon_time(static_cast<double>(lunation++) + phase));
  }
  std::erase_if(times, [&](Seconds time) { return time < first || time > last; });
  return times;
}

}  // namespace portent
