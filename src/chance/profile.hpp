#pragma once

#include <array>
#include <span>
#include <vector>

#include "chance/calendar.hpp"

namespace portent {

/// A trial is compared with this many like windows on either side: for days, five weeks.
constexpr std::uint32_t kNeighbours = 5;

struct Outcome {
  std::uint32_t hits = 0;
  double expected = 0;
};

/// Which windows hold one consequent: at any lag, within half the reach, and at the next tick.
class Profile {
 public:
  static constexpr std::size_t kLagLimits = 3;

  explicit Profile(const Calendar& calendar);
  /// Reuses the memory for another consequent.
  void assign(std::span<const Tick> ticks);

  /// The share of all windows that hold the consequent.
  double rate(std::size_t limit = 0) const { return rates_[limit]; }
  bool holds(Slot slot) const { return (bits_[0][slot / 8] >> (slot % 8) & 1) != 0; }
  std::uint32_t hits(std::span<const Trial> trials, std::int32_t shift) const;

  /// A trial's chance is the larger of the overall rate and the rate among its neighbours, itself included.
  Outcome outcome(std::span<const Trial> trials, std::int32_t shift, std::size_t limit = 0) const;
  /// The greatest likelihood ratio of the three lag limits, since a real link is often quicker than the window.
  double statistic(std::span<const Trial> trials, std::int32_t shift) const;

 private:
  const Calendar& calendar_;
  std::array<std::int64_t, kLagLimits> lags_;
  std::array<std::vector<std::uint8_t>, kLagLimits> bits_;
  std::array<double, kLagLimits> rates_{};
  std::vector<Slot> set_;
};

}  // namespace portent
