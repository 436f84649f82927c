#pragma once

#include <span>
#include <vector>

#include "core/clock.hpp"

namespace portent {

constexpr std::int64_t kMaxTicks = 20'000'000;
/// With fewer comparable windows than this, there is no telling what luck would give.
constexpr std::uint32_t kMinCycles = 8;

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
  /// Ticks from a window to the next like it: whole weeks, and no fewer than `reach`.
  std::int64_t stride() const { return stride_; }
  /// How many windows a typical phase has.
  std::uint32_t cycles() const { return static_cast<std::uint32_t>(slots() / stride_); }
  bool long_enough() const { return cycles() >= kMinCycles; }

  std::size_t slots() const { return tick_of_.size(); }
  Slot slot(Tick start) const { return start < first_ || start > last() ? kNoSlot : slot_of_[start - first_]; }
  Tick tick(Slot slot) const { return first_ + tick_of_[slot]; }

  /// The occurrences whose windows can be judged, thinned so that no two windows overlap.
  std::vector<Trial> trials(std::span<const Tick> ticks) const;
  /// The first `count` of 1, −1, 2, −2 … that move a window somewhere new. Near shifts keep the archive's trends.
  std::vector<std::int32_t> shifts(std::size_t count) const;

 private:
  Tick first_;
  std::int64_t reach_;
  std::int64_t stride_;
  std::vector<Slot> slot_of_;
  std::vector<std::uint32_t> tick_of_;
  std::vector<Slot> phase_starts_;
};

}  // namespace portent
