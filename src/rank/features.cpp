#include "rank/features.hpp"

#include <algorithm>
#include <cmath>

#include "mine/minepi.hpp"
#include "rank/granger.hpp"

namespace portent {
namespace {

double log_bombshell(const Track& track, std::uint32_t occurrence) {
  return std::log1p(double{track.weights[occurrence]});
}

/// The mean of Kulc × log bombshell, with each Kulc taken from the counts up to that occurrence's end.
double wbv(const Track& antecedent, const Track& consequent, std::span<const Link> links) {
  double sum = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [a, b] = links[i];
    const bool again_at_end = a + 1 < antecedent.ticks.size() && antecedent.ticks[a + 1] == consequent.ticks[b];
    const auto support = static_cast<double>(i + 1);
    const double kulc = (support / (a + 1 + (again_at_end ? 1 : 0)) + support / (b + 1)) / 2;
    sum += kulc * log_bombshell(consequent, b);
  }
  return links.empty() ? 0 : sum / static_cast<double>(links.size());
}

}  // namespace

std::vector<Link> minimal_occurrences(const Track& antecedent, const Track& consequent, std::int64_t reach) {
  std::vector<Link> links;
  join_occurrences(antecedent.ticks, consequent.ticks, reach, [&](std::size_t a, std::size_t b) {
    links.push_back({static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)});
  });
  return links;
}

Features episode_features(const Knowledge& knowledge, const Calendar& calendar, const Track& antecedent,
                          const Track& consequent, std::span<const Link> links) {
  const auto support = static_cast<double>(links.size());
  const auto ticks = static_cast<double>(calendar.last() - calendar.first() + 1);
  const double depth = (event_depth(knowledge, *antecedent.event) + event_depth(knowledge, *consequent.event)) / 2;
  Features features{};
  features[kSupport] = support;
  features[kGranger] = granger(antecedent.ticks, consequent.ticks, calendar.first(), calendar.last(), calendar.reach());
  features[kHsc] = depth * event_similarity(knowledge, *antecedent.event, *consequent.event);
  features[kHlift] = ticks * support / static_cast<double>(antecedent.ticks.size() * consequent.ticks.size()) / depth;
  features[kWbv] = wbv(antecedent, consequent, links);
  for (const Link link : links) {
    features[kBombAntecedent] += log_bombshell(antecedent, link.antecedent) / support;
    features[kBombConsequent] += log_bombshell(consequent, link.consequent) / support;
  }
  features[kBombDifference] = features[kBombConsequent] - features[kBombAntecedent];
  return features;
}

}  // namespace portent
