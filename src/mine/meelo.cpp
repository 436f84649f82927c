#include "mine/meelo.hpp"

#include <limits>

namespace portent {

LastOccurrences::LastOccurrences(std::uint32_t events) : head_(events) {
  for (EventId event = 0; event <= events; ++event) nodes_.push_back({0, event, event});
}

void LastOccurrences::unlink(EventId event) {
  Node& node = nodes_[event];
  nodes_[node.newer].older = node.older;
  nodes_[node.older].newer = node.newer;
  node.newer = node.older = event;
}

void LastOccurrences::cut_before(Tick oldest) {
  while (nodes_[head_].newer != head_ && nodes_[nodes_[head_].newer].tick < oldest) unlink(nodes_[head_].newer);
}

void LastOccurrences::move_to_head(EventId event, Tick tick) {
  unlink(event);
  nodes_[event] = {tick, head_, nodes_[head_].older};
  nodes_[nodes_[head_].older].newer = event;
  nodes_[head_].older = event;
}

Lists<EventId> frequent_events_by_place(const Sequence& sequence, std::uint32_t events) {
  return bucket<EventId>(sequence.ticks.size(), [&](auto add) {
    for (EventId event = 0; event < events; ++event) {
      for (const Place place : sequence.places[event]) add(place, event);
    }
  });
}

std::vector<Episode> meelo(const Sequence& sequence, const Lists<EventId>& events_at, Thresholds thresholds,
                           EventRange antecedents) {
  const std::size_t events = sequence.events_with(thresholds.min_sup);
  const std::uint32_t band = antecedents.end - antecedents.first;
  std::vector<std::uint32_t> supports(events * band);
  std::vector<Tick> previous(events, std::numeric_limits<Tick>::min());
  LastOccurrences list(band);
  for (Place place = 0; place < sequence.ticks.size(); ++place) {
    const Tick tick = sequence.ticks[place];
    list.cut_before(tick - thresholds.reach());
    for (const EventId b : events_at[place]) {
      std::uint32_t* column = &supports[std::size_t{b} * band];
      list.walk(previous[b], [column](EventId a, Tick) { ++column[a]; });
      previous[b] = tick;
    }
    for (const EventId a : events_at[place]) {
      if (a >= antecedents.first && a < antecedents.end) list.move_to_head(a - antecedents.first, tick);
    }
  }
  return bucket<Episode>(band,
                         [&](auto add) {
                           for (EventId b = 0; b < events; ++b) {
                             for (EventId a = 0; a < band; ++a) {
                               const Episode episode{antecedents.first + a, b, supports[std::size_t{b} * band + a]};
                               if (episode.support >= thresholds.min_sup && episode.antecedent != b) add(a, episode);
                             }
                           }
                         })
      .values;
}

}  // namespace portent
