#include "rank/assess.hpp"

#include <algorithm>
#include <cmath>

#include "chance/lags.hpp"
#include "core/parallel.hpp"
#include "rank/follow_up.hpp"

namespace portent {
namespace {

Assessment assess_with(const Assessor& assessor, const Track& antecedent, const Track& consequent,
                       const Profile& profile) {
  const std::vector<Link> links = minimal_occurrences(antecedent, consequent, assessor.calendar.reach());
  Assessment result{.support = static_cast<std::uint32_t>(links.size())};
  const Calendar& calendar = assessor.calendar;
  const std::vector<Trial> trials = calendar.trials(antecedent.ticks);
  result.odds = assessor.judge.odds(antecedent.ticks, trials, profile);
  std::vector<std::int64_t> lags;
  lags.reserve(trials.size());
  for (const TrialResult& trial : trial_results(calendar, trials, consequent.ticks)) {
    lags.push_back(trial.lag);
    result.longest_lag = std::max(result.longest_lag, trial.lag);
  }
  result.features = episode_features(assessor.knowledge, calendar,
                                     {antecedent, consequent, links, lags, result.odds.expected, profile.rate()});
  result.follow_up =
      is_follow_up(assessor.knowledge, *antecedent.event, *consequent.event, result.features[kSameStory], links.size());
  result.score = assessor.ranker.score(result.features);
  return result;
}

}  // namespace

Assessment Assessor::assess(const Track& antecedent, const Track& consequent) const {
  Profile profile(calendar);
  profile.assign(consequent.ticks);
  return assess_with(*this, antecedent, consequent, profile);
}

std::vector<Assessment> Assessor::assess(const Corpus& corpus, std::span<const Episode> episodes,
                                         Progress& progress) const {
  std::vector<Assessment> results(episodes.size());
  progress.begin("Ranking", episodes.size());
  parallel_ranges(episodes.size(), 128, [&](std::size_t first, std::size_t end) {
    Profile profile(calendar);
    for (std::size_t i = first; i < end; ++i) {
      const Track consequent = corpus.track(episodes[i].consequent);
      if (i == first || episodes[i].consequent != episodes[i - 1].consequent) profile.assign(consequent.ticks);
      results[i] = assess_with(*this, corpus.track(episodes[i].antecedent), consequent, profile);
    }
    progress.advance(end - first);
  });
  return results;
}

}  // namespace portent
