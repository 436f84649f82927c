#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "chance/odds.hpp"
#include "rank/corpus.hpp"

namespace portent {

enum Feature : std::uint8_t {
  kSupport,
  kGranger,
  kBombDifference,
  kBombAntecedent,
  kBombConsequent,
  kHsc,
  kHlift,
  kWbv,
  kFeatureCount
};

constexpr std::array<std::string_view, kFeatureCount> kFeatureNames{
    "support", "granger", "bomb_difference", "bomb_antecedent", "bomb_consequent", "hsc", "hlift", "wbv"};

using Features = std::array<double, kFeatureCount>;

/// A minimal occurrence, as positions in the two tracks.
struct Link {
  std::uint32_t antecedent;
  std::uint32_t consequent;
};

std::vector<Link> minimal_occurrences(const Track& antecedent, const Track& consequent, std::int64_t reach);

/// The features of docs/method.md. `links` are the episode's minimal occurrences; with none, the means are 0.
Features episode_features(const Knowledge& knowledge, const Calendar& calendar, const Track& antecedent,
                          const Track& consequent, std::span<const Link> links);

}  // namespace portent
