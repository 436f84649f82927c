#include "core/sequence.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace portent {
namespace {

/// The events at each distinct tick, with repeats.
Lists<EventId> group_by_tick(std::span<const Tick> ticks, std::span<const EventId> events,
                             std::vector<Tick>& distinct) {
  if (std::ranges::is_sorted(ticks)) {
    Lists<EventId> at{.values = {events.begin(), events.end()}};
    for (std::size_t i = 0; i < ticks.size(); ++i) {
      if (i + 1 < ticks.size() && ticks[i + 1] == ticks[i]) continue;
      distinct.push_back(ticks[i]);
      at.starts.push_back(i + 1);
    }
    return at;
  }
  absl::flat_hash_map<Tick, Place> places;
  for (const Tick tick : ticks) {
    if (places.try_emplace(tick).second) distinct.push_back(tick);
  }
  std::ranges::sort(distinct);
  for (Place place = 0; place < distinct.size(); ++place) places[distinct[place]] = place;
  return bucket<EventId>(distinct.size(), [&](auto add) {
    for (std::size_t i = 0; i < ticks.size(); ++i) add(places.find(ticks[i])->second, events[i]);
  });
}

}  // namespace

std::uint32_t Sequence::events_with(std::uint32_t least) const {
  const auto ids = std::views::iota(EventId{0}, events());
  return static_cast<std::uint32_t>(
      std::ranges::partition_point(ids, [&](EventId event) { return support(event) >= least; }) - ids.begin());
}

std::vector<Tick> Sequence::ticks_of(EventId event) const {
  std::vector<Tick> result;
  result.reserve(support(event));
  for (const Place place : places[event]) result.push_back(ticks[place]);
  return result;
}

Sequence make_sequence(std::span<const Tick> ticks, std::span<const EventId> events, const Strings& names,
                       std::uint32_t min_sup, std::vector<EventId>* origins) {
  Sequence sequence;
  Lists<EventId> at = group_by_tick(ticks, events, sequence.ticks);

  // Repeats are renamed to one spare event, which is never kept.
  const auto spare = static_cast<EventId>(names.size());
  std::vector<std::uint32_t> support(names.size() + 1);
  std::vector<Place> seen(names.size(), ~Place{0});
  for (Place place = 0; place < at.size(); ++place) {
    for (std::size_t i = at.starts[place]; i < at.starts[place + 1]; ++i) {
      EventId& event = at.values[i];
      if (std::exchange(seen[event], place) == place) event = spare;
      ++support[event];
    }
  }

  std::vector<EventId> order;
  for (EventId event = 0; event < spare; ++event) {
    if (support[event] >= std::max(min_sup, 1U)) order.push_back(event);
  }
  std::ranges::sort(order, [&](EventId a, EventId b) {
    return support[a] != support[b] ? support[a] > support[b] : names[a] < names[b];
  });

  constexpr std::size_t kDropped = ~std::size_t{0};
  std::vector<std::size_t> next(names.size() + 1, kDropped);
  for (const EventId event : order) {
    next[event] = sequence.places.starts.back();
    sequence.places.starts.push_back(next[event] + support[event]);
    sequence.names.push_back(names[event]);
  }
  sequence.places.values.resize(sequence.places.starts.back());
  for (Place place = 0; place < at.size(); ++place) {
    for (const EventId event : at[place]) {
      if (next[event] != kDropped) sequence.places.values[next[event]++] = place;
    }
  }
  if (origins != nullptr) *origins = std::move(order);
  return sequence;
}

}  // namespace portent
