#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "core/ids.hpp"
#include "ontology/vocabulary.hpp"

namespace portent {

/// A basic event, stated at a tick with a weight.
struct Mention {
  Triple triple;
  float weight;
  Tick tick;
  std::uint64_t mark = 0;  ///< The caller's own.
};

/// By tick, and within a tick the heaviest first: that one leads.
inline bool mention_order(const Mention& a, const Mention& b) {
  return std::tie(a.tick, b.weight, a.mark) < std::tie(b.tick, a.weight, b.mark);
}

struct Generalised {
  std::vector<Event> events;            ///< Basic and super, each name once, in no stated order.
  std::vector<Occurrence> occurrences;  ///< One for each event and tick, with the weights of its mentions added.
  std::vector<std::uint64_t> marks;     ///< For each occurrence, that of its leading mention.
  std::size_t basic_events = 0;         ///< Distinct ones, frequent or not.
};

/// The basic events and the super events that occur at `min_sup` ticks or more, less each generalisation that occurs
/// at exactly the ticks of a more specific event. An event occurs wherever a mention that it covers() does.
Generalised generalise(const Knowledge& knowledge, const Vocabulary& vocabulary, std::span<const Mention> mentions,
                       std::uint32_t min_sup);

}  // namespace portent
