#include "mine/minepi.hpp"

namespace portent {

Lists<Tick> occurrence_lists(const Sequence& sequence, std::uint32_t events) {
  Lists<Tick> lists;
  for (EventId event = 0; event < events; ++event) {
    for (const Place place : sequence.places[event]) lists.values.push_back(sequence.ticks[place]);
    lists.close();
  }
  return lists;
}

std::vector<Episode> minepi_plus(const Lists<Tick>& lists, Thresholds thresholds, EventRange antecedents) {
  std::vector<Episode> episodes;
  for (EventId a = antecedents.first; a < antecedents.end; ++a) {
    for (EventId b = 0; b < lists.size(); ++b) {
      if (a == b) continue;
      std::uint32_t support = 0;
      join_occurrences(lists[a], lists[b], thresholds.reach(), [&](std::size_t, std::size_t) { ++support; });
      if (support >= thresholds.min_sup) episodes.push_back({a, b, support});
    }
  }
  return episodes;
}

}  // namespace portent
