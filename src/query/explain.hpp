#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "query/claim.hpp"
#include "query/evidence.hpp"
#include "query/trial_evidence.hpp"
#include "query/verdict.hpp"
#include "store/edits.hpp"

namespace portent {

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
  LagWindow window;
  std::string sentence;              ///< Typed back, it gives the same figures.
  std::vector<std::string> reading;  ///< How the words were taken, and what else a reader should know.
  std::vector<Edit> edits;
  Verdict verdict;
  std::optional<Effect> effect;
  double p_any_window;
  Assessment assessment;  ///< Its score and features are NaN for a claim that is no episode.
  double baseline_score;
  std::vector<Reason> reasons;  ///< The strongest first.
  std::vector<WiderEvent> wider;

  std::vector<ShownTrial> trials;
  std::vector<EvidencePair> occurrences;  ///< The first so many, as the Excerpt says.
  std::vector<Tick> unjudged;             ///< Antecedents whose windows the archive does not cover.
  std::vector<Tick> antecedent_ticks;
  std::vector<Tick> consequent_ticks;

  /// How many hits came at each lag.
  std::map<std::int64_t, int> lags() const;
  /// "2 days", "the same day", "1 day before".
  std::string lag_words(std::int64_t lag) const;
};

/// A claim as a user gave it. With no `consequent`, the `antecedent` is a whole sentence.
struct ClaimText {
  std::string antecedent;
  std::string consequent;
  std::string within;
  OwnData own;
};

/// parse_claim(), knowing the study's own names for events.
Claim read_claim(const Study& study, const ClaimText& text);

/// `portent explain`: tests any claim.
Explanation explain(const Study& study, const Claim& claim, Excerpt excerpt = {});

}  // namespace portent
