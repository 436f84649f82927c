#include "chance/recurrence.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "chance/binomial.hpp"

namespace portent {
namespace {

/// A trial is compared with like windows this many cycles away. The next ones may hold its own run.
constexpr std::int64_t kNearestCycle = 2;
constexpr std::int64_t kFarthestCycle = kNearestCycle + kNeighbours - 1;

/// The chances of 0, 1, 2 … happenings; the last is of that many or more.
using CountChances = std::vector<double>;

CountChances sum_of(const CountChances& a, const CountChances& b) {
  CountChances sum(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) sum[std::min(i + j, a.size() - 1)] += a[i] * b[j];
  }
  return sum;
}

/// How often each position of some windows had one happening, two, and so on.
struct LagTally {
  std::map<std::int64_t, CountChances> at;
  double windows = 0;

  /// The chance of a full run, were the positions independent. `so_far` is what the trial's own tick adds.
  double chance(CountChances so_far, double busy) const {
    for (auto [position, chances] : at) {
      const double filled = std::reduce(chances.begin(), chances.end());
      const double share = 1 - std::pow(1 - filled / windows, busy);
      for (double& chance : chances) chance *= share / filled;
      chances[0] = 1 - share;
      so_far = sum_of(so_far, chances);
    }
    return so_far.back();
  }
};

class RecurrenceTester {
 public:
  RecurrenceTester(const Calendar& calendar, const TimingTest& test, std::uint32_t length, std::vector<Moment> moments)
      : calendar_(calendar), test_(test), needed_(length - 1), moments_(std::move(moments)) {
    std::ranges::stable_sort(moments_, {}, &Moment::tick);
    for (const Moment& moment : moments_) ++counts_[moment.tick];
  }

  Timing run() const {
    Timing result;
    for (const auto& [tick, count] : counts_) {
      const TimedTrial trial = trial_at(tick);
      const std::vector<Trial> place = calendar_.trials(std::array{trial.first - 1});
      if (place.empty()) {
        result.unjudged.push_back(tick);
      } else if (result.trials.empty() || trial.first > result.trials.back().last) {
        result.trials.push_back(trial);
        result.trials.back().place = place[0];
        result.odds.hits += trial.is_hit;
      }
    }
    result.odds.trials = static_cast<std::uint32_t>(result.trials.size());
    if (calendar_.long_enough()) add_odds(result);
    return result;
  }

 private:
  TimedTrial trial_at(Tick tick) const {
    const auto own = std::ranges::lower_bound(moments_, tick, {}, &Moment::tick);
    TimedTrial trial{.start = tick,
                     .first = tick + test_.window.first,
                     .last = tick + test_.window.last,
                     .antecedent = own->happening};
    for (auto other = std::ranges::lower_bound(moments_, trial.first, {}, &Moment::tick);
         other != moments_.end() && other->tick <= trial.last && !trial.is_hit; ++other) {
      if (other == own) continue;
      trial.consequents.push_back(other->happening);
      trial.is_hit = trial.consequents.size() == needed_;
      if (trial.is_hit) trial.lag = other->tick - tick;
    }
    return trial;
  }

  void add_window(LagTally& tally, Slot slot) const {
    ++tally.windows;
    const Tick start = calendar_.tick(slot) + 1 - test_.window.first;
    for (auto entry = counts_.lower_bound(start + test_.window.first);
         entry != counts_.end() && entry->first <= start + test_.window.last; ++entry) {
      if (entry->first == start) continue;
      ++tally.at.try_emplace(entry->first - start, needed_ + 1).first->second[std::min(entry->second, needed_)];
    }
  }

  /// The other happenings on the tick of a trial, where its window takes that in.
  CountChances own_tick() const {
    const bool is_inside = test_.window.first <= 0 && test_.window.last >= 0;
    CountChances chances(needed_ + 1);
    for (const auto& [tick, count] : counts_)
      chances[is_inside ? std::min(count - 1, needed_) : 0] += 1.0 / static_cast<double>(counts_.size());
    return chances;
  }

  void add_odds(Timing& result) const {
    const CountChances own = own_tick();
    std::map<Slot, LagTally> phases;
    double overall_hits = 0;
    double nearby_hits = 0;
    std::array<double, 2> calm_hits{};
    for (const TimedTrial& trial : result.trials) {
      const auto [slot, phase] = trial.place;
      const auto [overall, is_new] = phases.try_emplace(phase.first);
      for (Slot other = phase.first; is_new && other < phase.end; ++other) add_window(overall->second, other);
      LagTally nearby;
      for (std::int64_t cycles = kNearestCycle; cycles <= kFarthestCycle; ++cycles) {
        for (const std::int64_t other : {slot - cycles, slot + cycles}) {
          if (other >= phase.first && other < phase.end) add_window(nearby, static_cast<Slot>(other));
        }
      }
      const double busy = test_.follows_news ? calendar_.busyness(slot, 0) : 1;
      overall_hits += overall->second.chance(own, busy);
      nearby_hits += nearby.chance(own, busy);
      calm_hits[0] += overall->second.chance(own, 1);
      calm_hits[1] += nearby.chance(own, 1);
    }
    Odds& odds = result.odds;
    result.usual = std::ranges::min(calm_hits);
    odds.expected = std::max(overall_hits, nearby_hits);
    odds.p_value = binomial_tail(odds.hits, odds.trials, odds.expected);
    odds.statistic = likelihood_ratio(odds.hits, odds.trials, odds.expected);
  }

  const Calendar& calendar_;
  const TimingTest& test_;
  std::uint32_t needed_;
  std::vector<Moment> moments_;
  std::map<Tick, std::uint32_t> counts_;
};

}  // namespace

Timing test_recurrence(const Calendar& calendar, const TimingTest& test, std::uint32_t length,
                       std::vector<Moment> moments) {
  return RecurrenceTester(calendar, test, length, std::move(moments)).run();
}

}  // namespace portent
