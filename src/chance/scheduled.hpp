#pragma once

#include <optional>

#include "chance/binomial.hpp"
#include "chance/busy_chance.hpp"
#include "chance/calendar.hpp"

namespace portent {

/// The hits that a timetable would give.
struct Scheduled {
  double expected = 0;
  double controls = 0;  ///< How many windows each trial was compared with, on average.

  /// What is left of the likelihood ratio of `hits` against the `usual` expectation.
  double ratio(double hits, double trials, double usual) const {
    if (expected <= usual) return likelihood_ratio(hits, trials, usual);
    // A rate from a few windows is itself uncertain.
    return likelihood_ratio(hits, trials, expected) * controls / (controls + 1);
  }
};

/// By the kind of timetable that explains most. `slot_of(i)` is a trial's window, and `hit(i, slot)` says whether the
/// trial would have hit in another, or gives nothing if that cannot be told.
template <class SlotOf, class Hit>
Scheduled scheduled_hits(const Calendar& calendar, std::size_t trials, SlotOf slot_of, Hit hit) {
  std::array<Scheduled, Timetable::kKinds> sums{};
  std::array<double, Timetable::kKinds> compared{};
  for (std::size_t trial = 0; trial < trials; ++trial) {
    const Slot own = slot_of(trial);
    const Tick start = calendar.tick(own);
    const Timetable::Alike alike = calendar.timetable().alike(start);
    for (std::size_t kind = 0; kind < Timetable::kKinds; ++kind) {
      int hits = 0;
      int windows = 0;
      for (const Tick other : alike[kind]) {
        const Slot slot = calendar.slot(other);
        if (slot == Calendar::kNoSlot || std::abs(other - start) < calendar.reach()) continue;
        const std::optional<bool> outcome = hit(trial, slot);
        hits += outcome.value_or(false), windows += outcome.has_value();
      }
      if (windows == 0) continue;
      if (hits > 0) sums[kind].expected += busy_chance(1.0 * hits / windows, calendar.busyness(own, 0));
      sums[kind].controls += windows;
      ++compared[kind];
    }
  }
  Scheduled most;
  const auto count = static_cast<double>(trials);
  for (std::size_t kind = 0; kind < Timetable::kKinds; ++kind) {
    if (compared[kind] == 0 || 2 * compared[kind] < count) continue;
    const double expected = sums[kind].expected * count / compared[kind];
    if (expected > most.expected) most = {expected, sums[kind].controls / compared[kind]};
  }
  return most;
}

}  // namespace portent
