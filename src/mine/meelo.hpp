#pragma once

#include <vector>

#include "core/sequence.hpp"
#include "mine/episodes.hpp"

namespace portent {

/// MEELO's last-occurrence list: one node for each event seen within the window, with its latest tick, newest first.
class LastOccurrences {
 public:
  explicit LastOccurrences(std::uint32_t events);

  void cut_before(Tick oldest);
  void move_to_head(EventId event, Tick tick);

  /// Calls `visit(event, tick)` from the newest node on, while the tick is no earlier than `oldest`.
  template <class Visit>
  void walk(Tick oldest, Visit visit) const {
    for (EventId at = nodes_[head_].older; at != head_ && nodes_[at].tick >= oldest; at = nodes_[at].older) {
      visit(at, nodes_[at].tick);
    }
  }

 private:
  /// A node outside the list links to itself.
  struct Node {
    Tick tick;
    EventId newer;
    EventId older;
  };
  void unlink(EventId event);

  std::vector<Node> nodes_;
  EventId head_;
};

/// MEELO's first pass: the frequent events at each place.
Lists<EventId> frequent_events_by_place(const Sequence& sequence, std::uint32_t events);

/// MEELO's second pass. Its table has a counter for each pair, so a band of antecedents at a time bounds the memory.
std::vector<Episode> meelo(const Sequence& sequence, const Lists<EventId>& events_at, Thresholds thresholds,
                           EventRange antecedents);

}  // namespace portent
