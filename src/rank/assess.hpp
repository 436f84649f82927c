#pragma once

#include <span>
#include <vector>

#include "core/progress.hpp"
#include "mine/episodes.hpp"
#include "rank/forest.hpp"

namespace portent {

/// All that is known of one episode.
struct Assessment {
  std::uint32_t support = 0;
  std::int64_t longest_lag = 0;  ///< Of the hits.
  bool follow_up = false;        ///< The two events belong to one story: real, but dull.
  Odds odds;
  Features features{};
  double score = 0;
};

/// What episodes are measured against.
struct Assessor {
  const Knowledge& knowledge;
  const Calendar& calendar;
  const Judge& judge;
  const Forest& ranker;

  Assessment assess(const Track& antecedent, const Track& consequent) const;
  /// In parallel. It is quickest where episodes with one consequent stand together.
  std::vector<Assessment> assess(const Corpus& corpus, std::span<const Episode> episodes, Progress& progress) const;
};

}  // namespace portent
