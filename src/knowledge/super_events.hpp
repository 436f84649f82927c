#pragma once

#include <span>
#include <vector>

#include "core/ids.hpp"
#include "knowledge/statements.hpp"

namespace portent {

/// A basic event, stated at a tick with a weight.
struct Mention {
  Triple triple;
  float weight;
  Tick tick;
};

struct Generalised {
  std::vector<Event> events;            ///< Basic and super, each name once, in no stated order.
  std::vector<Occurrence> occurrences;  ///< One for each event and tick, with the weights of its mentions added.
  std::size_t basic_events = 0;         ///< Distinct ones, frequent or not.
};

/// The basic events and the super events that occur at `min_sup` ticks or more, less each generalisation that occurs
/// at exactly the ticks of a more specific event. An event occurs wherever a mention that it covers() does.
Generalised generalise(const Knowledge& knowledge, const Vocabulary& vocabulary, std::span<const Mention> mentions,
                       std::uint32_t min_sup);

}  // namespace portent
