#include "chance/forecast.hpp"

#include <algorithm>

namespace portent {

Forecaster::Forecaster(const Calendar& calendar, std::span<const Volume> volumes, const TimingTest& test,
                       std::span<const Moment> second, std::uint32_t needed)
    : calendar_(calendar), volumes_(volumes), test_(test), needed_(needed) {
  for (const Moment& moment : second) second_.emplace_back(moment.participant, moment.tick);
  std::ranges::sort(second_);
}

bool Forecaster::would_hit(const TimedTrial& trial, std::int64_t back) const {
  const auto between = [&](Tick first, Tick last) {
    return std::ranges::upper_bound(second_, std::pair(trial.participant, last - back)) -
           std::ranges::lower_bound(second_, std::pair(trial.participant, first - back));
  };
  std::int64_t count = between(trial.first, trial.last);
  // Clocks may rule out what shares the trial's tick. Either way, the doubt goes to luck.
  if (test_.expects_absence && test_.window.order != LagWindow::Order::Any) count -= between(trial.start, trial.start);
  return (count >= needed_) != test_.expects_absence;
}

double Forecaster::news_in(Tick first, Tick last) const {
  // In a thin archive a window's volume is mostly the events on trial, so small counts are damped.
  double news = 20;
  for (auto volume = std::ranges::lower_bound(volumes_, first, {}, &Volume::tick);
       volume != volumes_.end() && volume->tick <= last; ++volume)
    news += volume->count;
  return news;
}

std::optional<double> Forecaster::chance(const TimedTrial& trial, bool is_closed) const {
  std::uint32_t windows = 0;
  double hits = 0;
  double recent_hits = 0;
  double recent_news = 0;
  for (std::int64_t back = calendar_.stride(); trial.first - back > calendar_.first(); back += calendar_.stride()) {
    const auto open = std::ranges::lower_bound(test_.open, trial.first - back);
    const bool is_shut = !test_.open.empty() && (open == test_.open.end() || *open > trial.last - back);
    if (is_shut || trial.last - back >= trial.first || calendar_.slot(trial.first - back - 1) == Calendar::kNoSlot)
      continue;
    hits += would_hit(trial, back);
    if (++windows > kNeighbours) continue;
    recent_hits = hits;
    recent_news += news_in(trial.first - back, trial.last - back) / kNeighbours;
  }
  if (windows < kMinCycles) return std::nullopt;
  // Never 0 or 1, which one surprise would turn into proof.
  const double overall = (hits + 1) / (windows + 2);
  const double chance = std::max(overall, (recent_hits + overall) / (kNeighbours + 1));
  if (!is_closed || !test_.follows_news) return chance;
  const double busy = news_in(trial.first, trial.last) / recent_news;
  return std::max(chance, test_.expects_absence ? std::pow(chance, busy) : 1 - std::pow(1 - chance, busy));
}

}  // namespace portent
