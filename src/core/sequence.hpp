#pragma once

#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/lists.hpp"

namespace portent {

/// A position in Sequence::ticks. Empty ticks have none, so they cost nothing.
using Place = std::uint32_t;

/// The events at each tick. Events are numbered by falling support, then by name, so those with a given support or more
/// are always the first so many.
struct Sequence {
  std::vector<Tick> ticks;  ///< Those that hold any event, frequent or not; ascending.
  Lists<Place> places;      ///< Of each event; ascending.
  Strings names;

  std::uint32_t events() const { return static_cast<std::uint32_t>(places.size()); }
  std::uint32_t support(EventId event) const { return static_cast<std::uint32_t>(places[event].size()); }
  /// How many events have at least this support.
  std::uint32_t events_with(std::uint32_t support) const;
  std::vector<Tick> ticks_of(EventId event) const;
};

/// The sequence in which `names[events[i]]` occurs at `ticks[i]`, in any order and with repeats, less the events below
/// `min_sup`. `origins`, if given, gets each event's position in `names`.
Sequence make_sequence(std::span<const Tick> ticks, std::span<const EventId> events, const Strings& names,
                       std::uint32_t min_sup, std::vector<EventId>* origins = nullptr);

}  // namespace portent
