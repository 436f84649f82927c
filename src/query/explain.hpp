#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "chance/lags.hpp"
#include "query/claim.hpp"
#include "query/evidence.hpp"
#include "query/words.hpp"

namespace portent {

constexpr std::int64_t kPostsShown = 3;

/// How much evidence to read. That of two common events is spread through all the study's posts.
struct Excerpt {
  std::int64_t posts = kPostsShown;    ///< For one event at one tick.
  std::size_t occurrences = SIZE_MAX;  ///< Later ones are left out.
  std::size_t misses = SIZE_MAX;       ///< Later ones are only among the trials.
};

/// An event as a user sees it.
struct NamedEvent {
  std::string name;
  std::string words;
  std::size_t occurrences;
};

NamedEvent named_event(const Knowledge& knowledge, const Track& track);

/// How far one feature moved an episode's score.
struct Reason {
  Feature feature;
  double contribution;
};

/// A class that occurs far more often than the noun that was asked about, and that the user may have meant.
struct WiderEvent {
  std::string_view side;  ///< "antecedent" or "consequent".
  NamedEvent event;
};

/// A minimal occurrence of an episode.
struct EvidencePair {
  Evidence antecedent;
  Evidence consequent;

  std::int64_t lag() const { return consequent.tick - antecedent.tick; }
};

/// The evidence, features and odds of a claim.
struct Explanation {
  Clock clock;
  Tick first;  ///< Of the archive.
  Tick last;
  NamedEvent antecedent;
  NamedEvent consequent;
  std::string sentence;
  Verdict verdict;
  Assessment assessment;
  double baseline_score;
  std::vector<Reason> reasons;  ///< The strongest first.
  std::vector<WiderEvent> wider;

  std::vector<TrialResult> trials;
  std::vector<EvidencePair> occurrences;  ///< The first so many, as the Excerpt says.
  std::vector<Evidence> misses;           ///< Likewise, of the trials that missed.
  std::vector<Tick> unjudged;             ///< Antecedents whose windows the archive does not cover.
  std::vector<Tick> antecedent_ticks;
  std::vector<Tick> consequent_ticks;

  /// How many hits came at each lag.
  std::map<std::int64_t, int> lags() const;
};

/// `portent explain`: for any two events, frequent or not.
Explanation explain(const Study& study, const Claim& claim, Excerpt excerpt = {});

}  // namespace portent
