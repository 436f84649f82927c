#include "chance/precedences.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"

namespace portent {
namespace {

/// An occurrence, with its event's nearest others.
struct Neighboured {
  Tick tick;
  EventId event;
  std::int32_t since_previous;
  std::int32_t until_next;
};

std::vector<Neighboured> merged(const Lists<Tick>& ends, std::uint32_t least) {
  const auto gap = [](Tick from, Tick to) { return static_cast<std::int32_t>(std::min<Tick>(to - from, INT32_MAX)); };
  std::vector<Neighboured> all;
  for (EventId event = 0; event < ends.size(); ++event) {
    const std::span<const Tick> ticks = ends[event];
    for (std::size_t i = 0; i < ticks.size() && ticks.size() >= least; ++i) {
      all.push_back({ticks[i], event, i > 0 ? gap(ticks[i - 1], ticks[i]) : INT32_MAX,
                     i + 1 < ticks.size() ? gap(ticks[i], ticks[i + 1]) : INT32_MAX});
    }
  }
  std::ranges::sort(all, {}, &Neighboured::tick);
  return all;
}

/// Sets each event's lead over one bout, and lists those that may have one, with repeats.
void add_leads(std::span<const Neighboured> all, std::span<const Tick> bout, std::int64_t reach,
               std::vector<int>& leads, std::vector<EventId>& met) {
  for (const Tick tick : bout) {
    for (auto other = std::ranges::lower_bound(all, tick - reach, {}, &Neighboured::tick);
         other != all.end() && other->tick <= tick + reach; ++other) {
      const Tick lag = other->tick - tick;
      // Only an event's nearest occurrence on each side counts.
      const int lead = lag > 0 ? int{other->since_previous >= lag} : -int{lag < 0 && other->until_next >= -lag};
      if (leads[other->event] == 0) met.push_back(other->event);
      leads[other->event] += lead;
    }
  }
}

}  // namespace

std::vector<OrderedPair> all_precedences(const Lists<Tick>& starts, const Lists<Tick>& ends, std::int64_t reach,
                                         std::uint32_t least) {
  const std::vector<Neighboured> all = merged(ends, least);
  std::vector<std::vector<OrderedPair>> rows(starts.size());
  parallel_each(starts.size(), [&](std::size_t antecedent) {
    std::span<const Tick> ticks = starts[antecedent];
    if (ticks.size() < least) return;
    std::vector<Precedence> counts(ends.size());
    std::vector<int> leads(ends.size());
    std::vector<EventId> met;
    while (!ticks.empty()) {
      const std::size_t length = bout_length(ticks, reach);
      add_leads(all, ticks.first(length), reach, leads, met);
      for (const EventId event : met) counts[event].add_bout(std::exchange(leads[event], 0));
      met.clear();
      ticks = ticks.subspan(length);
    }
    for (EventId event = 0; event < counts.size(); ++event) {
      if (event != antecedent && counts[event].after + counts[event].before >= least)
        rows[antecedent].push_back({static_cast<EventId>(antecedent), event, counts[event]});
    }
  });
  std::vector<OrderedPair> pairs;
  for (const auto& row : rows) pairs.insert(pairs.end(), row.begin(), row.end());
  return pairs;
}

}  // namespace portent
