#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "chance/odds.hpp"
#include "rank/corpus.hpp"

namespace portent {

/// docs/ranking.md defines each. The paper's come first, in the order of its ablation.
enum Feature : std::uint8_t {
  kSupport,
  kGranger,
  kBombDifference,
  kBombAntecedent,
  kBombConsequent,
  kHsc,
  kHlift,
  kWbv,
  kDramaAntecedent,
  kDramaConsequent,
  kConcretenessAntecedent,
  kConcretenessConsequent,
  kFameAntecedent,
  kFameConsequent,
  kLesserAppeal,
  kTopicDistance,
  kSameStory,
  kHitRate,
  kStreak,
  kBaseRate,
  kSurprise,
  kTightness,
  kSpread,
  kPromise,
  kHits,
  // The rest follow from those above.
  kRecord,
  kLesserConcreteness,
  kTotalFame,
  kFeatureCount
};

constexpr std::array<std::string_view, kFeatureCount> kFeatureNames{"support",
                                                                    "granger",
                                                                    "bomb_difference",
                                                                    "bomb_antecedent",
                                                                    "bomb_consequent",
                                                                    "hsc",
                                                                    "hlift",
                                                                    "wbv",
                                                                    "drama_antecedent",
                                                                    "drama_consequent",
                                                                    "concreteness_antecedent",
                                                                    "concreteness_consequent",
                                                                    "fame_antecedent",
                                                                    "fame_consequent",
                                                                    "lesser_appeal",
                                                                    "topic_distance",
                                                                    "same_story",
                                                                    "hit_rate",
                                                                    "streak",
                                                                    "base_rate",
                                                                    "surprise",
                                                                    "tightness",
                                                                    "spread",
                                                                    "promise",
                                                                    "hits",
                                                                    "record",
                                                                    "lesser_concreteness",
                                                                    "total_fame"};

using Features = std::array<double, kFeatureCount>;

/// What the feature measures, in a reader's words.
std::string_view feature_words(Feature feature);

/// Fills in those from kRecord on.
void add_derived(Features& features);

/// A minimal occurrence, as positions in the two tracks.
struct Link {
  std::uint32_t antecedent;
  std::uint32_t consequent;
};

std::vector<Link> minimal_occurrences(const Track& antecedent, const Track& consequent, std::int64_t reach);

/// What is known of an episode before its features.
struct EpisodeFacts {
  const Track& antecedent;
  const Track& consequent;
  std::span<const Link> links;
  std::span<const std::int64_t> lags;  ///< Of each trial; 0 for a miss.
  double expected;                     ///< Hits by luck; NaN where the archive is too short to say.
  double base_rate;                    ///< The share of all windows that hold the consequent.
};

/// All are finite. With no occurrences or no trials, the means over them are 0.
Features episode_features(const Knowledge& knowledge, const Calendar& calendar, const EpisodeFacts& facts);

}  // namespace portent
