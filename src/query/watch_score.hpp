#pragma once

#include "query/explain.hpp"
#include "store/watches.hpp"

namespace portent {

/// Something to tell of a watched claim. Times are as users see them.
struct Alert {
  std::string id;    ///< The same in every report, until the news changes what there is to tell.
  std::string kind;  ///< Of a trial: "open", "hit", "miss" or "not judged". Otherwise "record", "verdict" or "failure".
  std::string text;
  Seconds time = 0;  ///< When it came about, for ordering.

  std::string antecedent_time;
  std::string closes;
  std::string consequent_time;
  double chance = NAN;
  bool is_scored = false;   ///< Whether the record has it.
  std::vector<Post> posts;  ///< The lead of each event.

  bool is_new = true;  ///< Not part of a stored score.
};

/// How a watched claim has fared.
struct WatchScore {
  std::int64_t number = 0;
  std::string claim;  ///< As it was read.
  std::string named;  ///< The last tick of news then.
  std::string first_record;
  std::string first_verdict;

  Odds odds;  ///< Since then, with a sequential p.
  std::string verdict;
  std::string record;         ///< Both in words.
  std::string whole_verdict;  ///< That of `explain`, on all the news. Empty if counting failed.
  std::vector<Alert> alerts;  ///< In time order.
};

ClaimText claim_text(const Watch& watch);

/// Counts it anew. A claim that can no longer be counted gets an alert that says why.
WatchScore score_watch(const Study& study, const Watch& watch);

}  // namespace portent
