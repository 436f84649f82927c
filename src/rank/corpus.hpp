#pragma once

#include <span>
#include <vector>

#include "core/sequence.hpp"
#include "ontology/super_events.hpp"
#include "rank/story.hpp"

namespace portent {

/// One event's occurrences, in time order. Each span has a value for each.
struct Track {
  const Event* event;
  std::span<const Tick> ticks;
  std::span<const float> weights;
  std::span<const StoryMark> marks;
  float certainty = 1;  ///< The share of its count that a reader of the posts would be expected to agree with.
};

/// The frequent events of an archive, basic and super, with all that ranking needs. The last three vectors run
/// parallel to `sequence.places.values`.
struct Corpus {
  Sequence sequence;
  std::vector<Event> events;
  std::vector<float> certainties;  ///< Of each event; empty where they are counted as given.
  std::vector<Tick> ticks;
  std::vector<float> weights;
  std::vector<StoryMark> marks;

  Track track(EventId event) const {
    const std::size_t first = sequence.places.starts[event];
    const std::size_t count = sequence.support(event);
    return {&events[event], std::span(ticks).subspan(first, count), std::span(weights).subspan(first, count),
            std::span(marks).subspan(first, count), certainties.empty() ? 1 : certainties[event]};
  }
};

/// Numbers the events that are frequent, and puts their occurrences in order.
Corpus build_corpus(Generalised all, std::uint32_t min_sup, std::span<const float> certainties = {});

}  // namespace portent
