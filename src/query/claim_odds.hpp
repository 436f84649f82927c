#pragma once

#include "query/claim.hpp"
#include "query/instance.hpp"
#include "query/verdict.hpp"
#include "store/study.hpp"

namespace portent {

/// A claim's figures, with no evidence.
struct ClaimOdds {
  LagWindow window;
  Timing timing;          ///< Its odds are those of `assessment`.
  Assessment assessment;  ///< Only a claim that is an episode has features and a score.
  bool is_episode = false;
  bool is_run = false;
  std::size_t only_on_own_tick = 0;  ///< Trials without the second event in their window, but with it on their tick.
  VerdictFacts facts;
  Verdict verdict;
  std::vector<std::string> remarks;
};

/// Of the claim whose events have been counted as `first` and `second`.
ClaimOdds claim_odds(const Study& study, const Claim& claim, const CountedEvent& first, const CountedEvent& second);

/// Typed back, it gives the same figures.
std::string claim_sentence(const Claim& claim, const ClaimOdds& found, const CountedEvent& a, const CountedEvent& b);

/// Whether a happening that almost counted lies at the ticks from `first` to `last`.
bool has_doubtful(const CountedEvent& event, Tick first, Tick last);

double posts_per_window(const Study& study, std::int64_t width);

}  // namespace portent
