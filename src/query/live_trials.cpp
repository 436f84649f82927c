#include "query/live_trials.hpp"

#include <algorithm>
#include <set>

#include "chance/forecast.hpp"
#include "chance/recurrence.hpp"
#include "query/moments.hpp"
#include "store/corpus_tables.hpp"
#include "store/folder.hpp"

namespace portent {
namespace {

struct ClaimMoments {
  std::vector<Moment> first;
  std::vector<Moment> second;
};

/// Those up to the last tick of news: a user's own dates may go on past it.
ClaimMoments moments_so_far(const Study& study, const Claim& claim, const CountedEvent& first,
                            const CountedEvent& second, const ClaimOdds& found) {
  const LagWindow& window = found.window;
  const bool with_clocks = !found.is_run && window.first <= 0 && window.last >= 0;
  ClaimMoments moments{moments_of(study, first, with_clocks), moments_of(study, second, with_clocks)};
  if (found.is_run) {
    drop_retellings(study, first, std::max(-window.first, window.last), moments.first);
    moments.second = moments.first;
  } else if (claim.same_one) {
    moments = {by_participant(study, first, moments.first, claim.same_one->in_first, true),
               by_participant(study, second, moments.second, claim.same_one->in_second, false)};
  }
  for (std::vector<Moment>* side : {&moments.first, &moments.second})
    std::erase_if(*side, [&](const Moment& moment) { return moment.tick > study.calendar().last(); });
  return moments;
}

/// A market is taken to go on trading from Monday to Friday.
std::vector<Tick> open_until(std::vector<Tick> days, Tick last) {
  constexpr Tick kMonday = 4;
  for (Tick day = days.empty() ? last : days.back() + 1; day < last; ++day) {
    if ((day - kMonday) - 7 * floor_div(day - kMonday, 7) < 5) days.push_back(day);
  }
  return days;
}

/// The trials that the archive does not cover, as they would stand if it had no gaps and no end.
std::vector<TimedTrial> uncovered_trials(const Study& study, const Claim& claim, const ClaimOdds& found,
                                         TimingTest test, ClaimMoments moments, Tick since) {
  const Clock& clock = study.clock();
  const Timing& timing = found.timing;
  const std::int64_t margin = 2 * std::max(-test.window.first, test.window.last) + 2 * clock.cycle();
  const Tick first = std::min(since, study.calendar().last()) - 2 * margin;
  const Tick last = study.calendar().last() + margin;
  refuse_long_span(first, last);
  std::vector<Volume> steady;
  for (Tick tick = first; tick <= last; ++tick) steady.push_back({tick, 1});
  const Calendar endless(steady, clock, test.window.width());
  const bool counts_trading_days = test.window.unit == LagWindow::Unit::TradingDays;
  const std::vector<Tick> open =
      counts_trading_days ? open_until({test.open.begin(), test.open.end()}, last) : std::vector<Tick>();
  test.open = open;

  // Only starts that were not swallowed by an earlier trial, so that windows follow each other as they do in `timing`.
  std::set<std::pair<Tick, std::uint32_t>> judged;
  for (const TimedTrial& trial : timing.trials) judged.emplace(trial.start, trial.participant);
  const auto is_uncovered = [&](Tick tick, std::uint32_t participant) {
    return std::ranges::binary_search(timing.unjudged, tick) && !judged.contains({tick, participant});
  };
  std::erase_if(moments.first, [&](const Moment& moment) {
    if (found.is_run) return !timing.trials.empty() && moment.tick < timing.trials.back().start;
    return !is_uncovered(moment.tick, moment.participant) && !judged.contains({moment.tick, moment.participant});
  });
  Timing all = found.is_run ? test_recurrence(endless, test, claim.run_length, std::move(moments.first))
                            : test_timing(endless, test, std::move(moments.first), std::move(moments.second));
  std::erase_if(all.trials, [&](const TimedTrial& trial) { return !is_uncovered(trial.start, trial.participant); });
  return std::move(all.trials);
}

}  // namespace

std::vector<LiveTrial> live_trials(const Study& study, const Claim& claim, const CountedEvent& first,
                                   const CountedEvent& second, const ClaimOdds& found, Tick since) {
  const ClaimMoments moments = moments_so_far(study, claim, first, second, found);
  const TimingTest test{found.window, claim.expects_absence, !second.descriptions.empty(), second.open};
  const std::vector<Volume> volumes = read_volumes(ParquetFile(study.folder() / study_file::kVolumes));
  const Calendar calendar(volumes, study.clock(), found.window.width());
  const Forecaster forecaster(calendar, volumes, test, moments.second, found.is_run ? claim.run_length - 1 : 1);
  // The last tick's news may still be coming in, but a series has one value to a tick.
  const Tick today = study.calendar().last();
  const Tick complete = second.open.empty() ? today - 1 : std::min(today, second.open.back());

  std::vector<LiveTrial> trials;
  const auto add = [&](const TimedTrial& trial, bool is_judged) {
    if (std::max(trial.start, trial.last) < since || trial.start > today) return;
    const bool is_closed = trial.last <= complete;
    trials.push_back({trial, is_closed, is_judged, forecaster.chance(trial, is_closed)});
  };
  for (const TimedTrial& trial : found.timing.trials) add(trial, true);
  for (const TimedTrial& trial : uncovered_trials(study, claim, found, test, moments, since)) add(trial, false);
  std::ranges::stable_sort(trials, {}, [](const LiveTrial& live) { return live.trial.start; });
  return trials;
}

}  // namespace portent
