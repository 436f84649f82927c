#include "rank/features.hpp"

#include <algorithm>
#include <cmath>

#include "chance/binomial.hpp"
#include "core/embedded.hpp"
#include "mine/minepi.hpp"
#include "rank/granger.hpp"
#include "rank/promise.hpp"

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

double archive_ticks(const Calendar& calendar) { return static_cast<double>(calendar.last() - calendar.first() + 1); }

void add_published(Features& features, const Knowledge& knowledge, const Calendar& calendar,
                   const EpisodeFacts& facts) {
  const Track& antecedent = facts.antecedent;
  const Track& consequent = facts.consequent;
  const auto support = static_cast<double>(facts.links.size());
  const double depth = (event_depth(knowledge, *antecedent.event) + event_depth(knowledge, *consequent.event)) / 2;
  features[kSupport] = support;
  features[kGranger] = granger(antecedent.ticks, consequent.ticks, calendar.first(), calendar.last(), calendar.reach());
  features[kHsc] = depth * event_similarity(knowledge, *antecedent.event, *consequent.event);
  features[kHlift] = archive_ticks(calendar) * support /
                     static_cast<double>(antecedent.ticks.size() * consequent.ticks.size()) / depth;
  features[kWbv] = wbv(antecedent, consequent, facts.links);
  for (const Link link : facts.links) {
    features[kBombAntecedent] += log_bombshell(antecedent, link.antecedent) / support;
    features[kBombConsequent] += log_bombshell(consequent, link.consequent) / support;
  }
  features[kBombDifference] = features[kBombConsequent] - features[kBombAntecedent];
}

void add_character(Features& features, const Knowledge& knowledge, const Calendar& calendar,
                   const EpisodeFacts& facts) {
  const EventCharacter a = character_of(knowledge, *facts.antecedent.event);
  const EventCharacter b = character_of(knowledge, *facts.consequent.event);
  features[kDramaAntecedent] = a.drama;
  features[kDramaConsequent] = b.drama;
  features[kConcretenessAntecedent] = a.concreteness;
  features[kConcretenessConsequent] = b.concreteness;
  features[kFameAntecedent] = a.fame;
  features[kFameConsequent] = b.fame;
  features[kLesserAppeal] = std::min(a.appeal(), b.appeal());
  features[kTopicDistance] = topic_distance(a.spheres, b.spheres);
  features[kPromise] = promise(prospect_of(a, facts.antecedent, calendar), prospect_of(b, facts.consequent, calendar),
                               static_cast<std::uint32_t>(facts.links.size()));
}

void add_story(Features& features, const Calendar& calendar, const EpisodeFacts& facts) {
  const auto links = facts.links;
  if (!links.empty()) {
    const auto in_one_story = std::ranges::count_if(links, [&](Link link) {
      return same_story(facts.antecedent.marks[link.antecedent], facts.consequent.marks[link.consequent]);
    });
    features[kSameStory] = static_cast<double>(in_one_story) / static_cast<double>(links.size());
    const Tick span =
        facts.consequent.ticks[links.back().consequent] - facts.antecedent.ticks[links.front().antecedent];
    features[kSpread] = static_cast<double>(span + 1) / archive_ticks(calendar);
  }
  if (share_a_name(*facts.antecedent.event, *facts.consequent.event)) features[kSameStory] = 1;
}

void add_trials(Features& features, const Calendar& calendar, const EpisodeFacts& facts) {
  double hits = 0;
  double run = 0;
  double waited = 0;
  for (const std::int64_t lag : facts.lags) {
    run = lag > 0 ? run + 1 : 0;
    features[kStreak] = std::max(features[kStreak], run);
    if (lag == 0) continue;
    ++hits;
    waited += static_cast<double>(lag - 1);
  }
  features[kBaseRate] = facts.base_rate;
  if (hits == 0) return;
  const auto trials = static_cast<double>(facts.lags.size());
  features[kHits] = hits;
  features[kHitRate] = hits / trials;
  features[kSurprise] =
      likelihood_ratio(hits, trials, std::isnan(facts.expected) ? trials * facts.base_rate : facts.expected);
  features[kTightness] = 1 - waited / hits / static_cast<double>(calendar.reach());
}

}  // namespace

std::vector<Link> minimal_occurrences(const Track& antecedent, const Track& consequent, std::int64_t reach) {
  std::vector<Link> links;
  join_occurrences(antecedent.ticks, consequent.ticks, reach, [&](std::size_t a, std::size_t b) {
    links.push_back({static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)});
  });
  return links;
}

std::string_view feature_words(Feature feature) {
  static const auto rows = embedded_rows("rank/features.tsv");
  return std::ranges::find(rows, kFeatureNames[feature], [](const auto& row) { return row[0]; })->at(1);
}

void add_derived(Features& features) {
  const double hits = features[kHits];
  features[kRecord] = hits > 0 ? hits / (std::round(hits / features[kHitRate]) + kPriorMisses) : 0;
  features[kLesserConcreteness] = std::min(features[kConcretenessAntecedent], features[kConcretenessConsequent]);
  features[kTotalFame] = features[kFameAntecedent] + features[kFameConsequent];
}

Features episode_features(const Knowledge& knowledge, const Calendar& calendar, const EpisodeFacts& facts) {
  Features features{};
  add_published(features, knowledge, calendar, facts);
  add_character(features, knowledge, calendar, facts);
  add_story(features, calendar, facts);
  add_trials(features, calendar, facts);
  add_derived(features);
  return features;
}

}  // namespace portent
