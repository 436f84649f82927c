#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/sequence.hpp"
#include "mine/episodes.hpp"

namespace portent {

/// Calls `found(i, j)` for each minimal occurrence [a[i], b[j]], in order. This is the temporal join of MINEPI+: each
/// occurrence of b joins the latest a before it, and the join is discarded where another b lies between them.
template <class Found>
void join_occurrences(std::span<const Tick> a, std::span<const Tick> b, std::int64_t reach, Found found) {
  // The first position after `from` that is not before `tick`. Gallops, as one list is often far longer.
  const auto seek = [](std::span<const Tick> ticks, std::size_t from, Tick tick) {
    std::size_t step = 1;
    for (; from + step < ticks.size() && ticks[from + step] < tick; step *= 2) from += step;
    const auto end = ticks.begin() + std::min(from + step, ticks.size());
    return static_cast<std::size_t>(std::lower_bound(ticks.begin() + from + 1, end, tick) - ticks.begin());
  };
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (b[j] <= a[i]) j = seek(b, j, a[i] + 1);
    if (j == b.size()) return;
    i = seek(a, i, b[j]);
    if (b[j] - a[i - 1] <= reach) found(i - 1, j);
  }
}

/// The ticks of the first `events` events.
Lists<Tick> occurrence_lists(const Sequence& sequence, std::uint32_t events);

/// MINEPI+ for 2-episodes: joins the list of each antecedent with that of every frequent event.
std::vector<Episode> minepi_plus(const Lists<Tick>& lists, Thresholds thresholds, EventRange antecedents);

}  // namespace portent
