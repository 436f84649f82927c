#pragma once

#include <absl/container/flat_hash_set.h>

#include <array>
#include <span>
#include <vector>

#include "chance/calendar.hpp"

namespace portent {

struct Scheduled;

struct Outcome {
  std::uint32_t hits = 0;
  double expected = 0;
};

/// Which windows hold one consequent, for each limit on the lag. With short ticks an occurrence lies in thousands of
/// windows, so they are marked only when asked about. For one thread.
class Profile {
 public:
  explicit Profile(const Calendar& calendar);
  /// Reuses the memory for another consequent.
  void assign(std::span<const Tick> ticks);

  /// The share of all windows that hold the consequent.
  double rate(std::size_t limit = 0) const { return rates_[limit]; }
  std::span<const Tick> ticks() const { return ticks_; }
  bool holds(Slot slot) const;
  /// The windows that hold it, each once.
  std::span<const Slot> slots() const;
  std::uint32_t hits(std::span<const Trial> trials, std::int32_t shift) const;

  /// A trial's chance is the larger of the overall rate and the rate among its neighbours, itself included. Its odds
  /// are raised as much as its window is busier than theirs.
  Outcome outcome(std::span<const Trial> trials, std::int32_t shift, std::size_t limit = 0) const;
  /// What the same times of other months, quarters or years give.
  Scheduled scheduled(std::span<const Trial> trials, std::int32_t shift, std::size_t limit = 0) const;
  /// The greatest likelihood ratio of the three lag limits, since a real link is often quicker than the window. One of
  /// `least` or more must also stand against the timetables, which are slow to try.
  double statistic(std::span<const Trial> trials, std::int32_t shift, double least = 0) const;

 private:
  void mark(Tick start, Tick occurrence) const;
  void mark_phases(std::span<const Trial> trials) const;
  void mark_all() const;
  void clear() const;

  const Calendar& calendar_;
  std::vector<Tick> ticks_;
  std::array<double, kLagLimits> rates_{};

  mutable std::array<std::vector<std::uint8_t>, kLagLimits> bits_;
  mutable std::vector<Slot> set_;
  mutable absl::flat_hash_set<Slot> marked_phases_;
  mutable bool all_marked_ = false;
};

}  // namespace portent
