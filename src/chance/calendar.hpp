#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "chance/timetable.hpp"

namespace portent {

constexpr std::int64_t kMaxTicks = 20'000'000;
/// With fewer comparable windows than this, there is no telling what luck would give.
constexpr std::uint32_t kMinCycles = 8;

/// A trial is compared with this many like windows on either side: for days, five weeks.
constexpr std::uint32_t kNeighbours = 5;
/// Hits are counted at any lag, within half the reach, and at the next tick.
constexpr std::size_t kLagLimits = 3;

/// How many posts, or rows of events, a tick has.
struct Volume {
  Tick tick;
  std::uint32_t count;
};

/// Throws where the archive spans more than kMaxTicks.
void refuse_long_span(Tick first, Tick last);

/// A window that can be judged. Slots are numbered by phase (for days, the weekday) and then by time, so a slot's
/// neighbours are the windows that are most like it.
using Slot = std::uint32_t;

/// The slots [first, end) of one phase.
struct Phase {
  Slot first;
  Slot end;

  /// A slot and its neighbours.
  Phase around(Slot slot) const {
    return {slot - std::min(kNeighbours, slot - first), std::min(slot + kNeighbours + 1, end)};
  }
};

struct Trial {
  Slot slot;
  Phase phase;

  /// The window `steps` cycles later, wrapping round. The size of a step is below Calendar::cycles().
  Slot shifted(std::int32_t steps) const {
    const std::int64_t size = phase.end - phase.first;
    std::int64_t offset = std::int64_t{slot} - phase.first + steps;
    if (offset < 0 || offset >= size) offset = (offset % size + size) % size;
    return phase.first + static_cast<Slot>(offset);
  }
};

/// The archive's windows (s, s + reach], less those that lie largely in a gap of the feed or past its end.
class Calendar {
 public:
  static constexpr Slot kNoSlot = ~Slot{0};

  /// `volumes` has the ticks that are not empty, in order, and at least one.
  Calendar(std::span<const Volume> volumes, const Clock& clock, std::int64_t reach);

  Tick first() const { return first_; }
  Tick last() const { return first_ + static_cast<Tick>(slot_of_.size()) - 1; }
  std::int64_t reach() const { return reach_; }
  const std::array<std::int64_t, kLagLimits>& lags() const { return lags_; }
  /// Ticks from a window to the next like it: whole weeks, and no fewer than `reach`.
  std::int64_t stride() const { return stride_; }
  /// How many windows a typical phase has.
  std::uint32_t cycles() const { return static_cast<std::uint32_t>(slots() / stride_); }
  bool long_enough() const { return cycles() >= kMinCycles; }

  const Timetable& timetable() const { return timetable_; }

  std::size_t slots() const { return tick_of_.size(); }
  Slot slot(Tick start) const { return start < first_ || start > last() ? kNoSlot : slot_of_[start - first_]; }
  Tick tick(Slot slot) const { return first_ + tick_of_[slot]; }
  /// How many windows start in [first, end).
  std::uint32_t slots_between(Tick first, Tick end) const {
    const auto before = [&](Tick tick) { return slots_before_[std::clamp(tick, first_, last() + 1) - first_]; };
    return before(end) - before(first);
  }

  /// How many times more news the window has than its neighbours; at least 1. In a busy spell everything is likelier.
  double busyness(Slot slot, std::size_t limit) const { return 1 + busyness_[slot][limit] / kBusyStepsPerUnit; }

  /// The occurrences whose windows can be judged, thinned so that no two windows overlap.
  std::vector<Trial> trials(std::span<const Tick> ticks) const;
  /// The first `count` of 1, −1, 2, −2 … that move a window somewhere new. Near shifts keep the archive's trends.
  std::vector<std::int32_t> shifts(std::size_t count) const;

 private:
  static constexpr double kBusyStepsPerUnit = 16;

  void measure_busyness(std::span<const Volume> volumes);

  Tick first_;
  std::int64_t reach_;
  std::array<std::int64_t, kLagLimits> lags_{reach_, (reach_ + 1) / 2, 1};
  std::int64_t stride_;
  Timetable timetable_;
  std::vector<Slot> slot_of_;
  std::vector<std::uint32_t> tick_of_;
  std::vector<std::uint32_t> slots_before_;
  std::vector<Slot> phase_starts_;
  std::vector<std::array<std::uint8_t, kLagLimits>> busyness_;
};

}  // namespace portent
