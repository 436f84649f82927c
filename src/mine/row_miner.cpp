#include "mine/row_miner.hpp"

#include <algorithm>

namespace portent {

RowMiner::RowMiner(const Sequence& sequence, Thresholds thresholds, std::optional<std::size_t> dense_blocks)
    : sequence_(sequence),
      min_sup_(thresholds.min_sup),
      index_(sequence, sequence.events_with(min_sup_), thresholds.reach(), dense_blocks),
      kernels_(index_),
      least_(index_.blocks(), min_sup_) {}

std::vector<Window> RowMiner::windows(EventId antecedent) const {
  const std::span<const Place> places = sequence_.places[antecedent];
  std::vector<Window> windows(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    windows[i] = index_.after(places[i]);
    if (i + 1 < places.size()) windows[i].end = std::min(windows[i].end, places[i + 1] + 1);
  }
  return windows;
}

Row RowMiner::row(EventId antecedent) { return kernels_.mine().row(windows(antecedent), least_); }

Tally RowMiner::tally(EventId antecedent) {
  const std::vector<Window> spans = windows(antecedent);
  const Tally all = kernels_.mine().tally(spans, least_);
  // An event that follows itself makes no episode.
  std::uint32_t own = 0;
  for (std::size_t i = 1; i < spans.size(); ++i) own += spans[i - 1].end == spans[i].first ? 1 : 0;
  return own >= min_sup_ ? Tally{all.episodes - 1, all.support - own} : all;
}

}  // namespace portent
