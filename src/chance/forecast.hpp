#pragma once

#include "chance/timing.hpp"

namespace portent {

/// Luck's chance of a hit in a trial, from the same window in earlier weeks alone. So it can be said while the window
/// is open, and later news does not change it.
class Forecaster {
 public:
  /// `calendar` is that of `volumes`, with the window's width as its reach. A hit takes `needed` of the `second`.
  Forecaster(const Calendar& calendar, std::span<const Volume> volumes, const TimingTest& test,
             std::span<const Moment> second, std::uint32_t needed = 1);

  /// The higher of the rates in all earlier weeks and in the last five. Once the window has closed, it is raised if
  /// the amount of news in it made a hit likelier. Nothing with too few weeks to go on.
  std::optional<double> chance(const TimedTrial& trial, bool is_closed) const;

 private:
  bool would_hit(const TimedTrial& trial, std::int64_t back) const;
  double news_in(Tick first, Tick last) const;

  const Calendar& calendar_;
  std::span<const Volume> volumes_;
  TimingTest test_;
  std::uint32_t needed_;
  std::vector<std::pair<std::uint32_t, Tick>> second_;  ///< Each one's participant and tick, in order.
};

}  // namespace portent
