#include "rank/corpus.hpp"

#include <algorithm>

namespace portent {

Corpus build_corpus(Generalised all, std::uint32_t min_sup, std::span<const float> certainties) {
  Strings names;
  for (const Event& event : all.events) names.push_back(event_name(event));
  std::vector<Tick> ticks;
  std::vector<EventId> events;
  for (const Occurrence& occurrence : all.occurrences) {
    ticks.push_back(occurrence.tick);
    events.push_back(occurrence.event);
  }
  Corpus corpus;
  std::vector<EventId> origins;
  corpus.sequence = make_sequence(ticks, events, names, min_sup, &origins);

  auto by_event = bucket<std::uint32_t>(all.events.size(), [&](auto add) {
    for (std::uint32_t i = 0; i < events.size(); ++i) add(events[i], i);
  });
  for (const EventId origin : origins) {
    corpus.events.push_back(std::move(all.events[origin]));
    if (!certainties.empty()) corpus.certainties.push_back(certainties[origin]);
    const auto own = std::span(by_event.values).subspan(by_event.starts[origin], by_event[origin].size());
    std::ranges::sort(own, {}, [&](std::uint32_t i) { return ticks[i]; });
    for (const std::uint32_t i : own) {
      corpus.ticks.push_back(ticks[i]);
      corpus.weights.push_back(all.occurrences[i].weight);
      corpus.marks.push_back(all.marks[i]);
    }
  }
  return corpus;
}

}  // namespace portent
