#pragma once

#include "query/claim_odds.hpp"

namespace portent {

/// A trial as someone sees it who follows the news from day to day.
struct LiveTrial {
  TimedTrial trial;
  bool is_closed;  ///< News from after its window is in. Until then, a miss may yet become a hit.
  bool is_judged;  ///< A closed one is not where the feed had a gap.
  std::optional<double> chance;
};

/// The trials of `found` whose windows last until `since` or later, and those that are too recent for it. In time
/// order.
std::vector<LiveTrial> live_trials(const Study& study, const Claim& claim, const CountedEvent& first,
                                   const CountedEvent& second, const ClaimOdds& found, Tick since);

}  // namespace portent
