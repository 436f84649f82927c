#pragma once

#include <span>
#include <vector>

#include "chance/calendar.hpp"
#include "mine/mine.hpp"
#include "rank/corpus.hpp"

namespace portent {

/// An episode, and a cheap guess at its score.
struct Shortlisted {
  Episode episode;
  float promise;
};

/// How many episodes to keep for each ordering.
struct ShortlistSize {
  std::size_t promising;
  std::size_t commonest;
};

constexpr std::size_t kMostWidened = 400'000;

/// What to shortlist so as to hold the best of `wanted`: the more pairs there are, the more promise falsely.
ShortlistSize widened(ShortlistSize wanted, const Corpus& corpus);

/// The few episodes that are worth scoring in full. It does not depend on how the work was split.
struct Shortlist {
  Tally all;  ///< Of all the frequent episodes that were looked at.
  std::vector<Shortlisted> promising;
  std::vector<Shortlisted> commonest;

  void add(const Shortlist& part, ShortlistSize size);
};

Shortlist shortlist_all(const Knowledge& knowledge, const Corpus& corpus, const Calendar& calendar,
                        Thresholds thresholds, ShortlistSize size, Progress& progress, Share share = {});

/// The same for the pairs of some antecedents and some consequents, where at least one list is short.
Shortlist shortlist_among(const Knowledge& knowledge, const Corpus& corpus, const Calendar& calendar,
                          Thresholds thresholds, ShortlistSize size, std::span<const EventId> antecedents,
                          std::span<const EventId> consequents);

}  // namespace portent
