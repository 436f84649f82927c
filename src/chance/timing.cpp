#include "chance/timing.hpp"

#include <algorithm>
#include <tuple>

#include "chance/direction.hpp"
#include "chance/scheduled.hpp"

namespace portent {
namespace {

/// Past this many windows in all, the overall rate is taken from an even sample.
constexpr std::size_t kMostWindowsTried = 1'000'000;
constexpr std::int64_t kWeekdays = 5;

/// Ticks [first, last].
struct TickSpan {
  Tick first;
  Tick last;
};

/// How many of Monday to Friday there are up to and including a day, from the week of 1970-01-01, a Thursday.
std::int64_t weekdays_until(Tick day) {
  const std::int64_t weeks = floor_div(day + 3, 7);
  return kWeekdays * weeks + std::min(kWeekdays, day + 3 - 7 * weeks + 1);
}

Tick nth_weekday(std::int64_t n) {
  const std::int64_t weeks = floor_div(n, kWeekdays);
  return 7 * weeks + (n - kWeekdays * weeks) - 3;
}

/// The share of some windows that would have been hits.
struct HitShare {
  double hits = 0;
  double windows = 0;

  void add(std::optional<bool> outcome) { hits += outcome.value_or(false), windows += outcome.has_value(); }
  double value() const { return windows > 0 ? hits / windows : 0; }
};

class TimingTester {
 public:
  TimingTester(const Calendar& calendar, const TimingTest& test, std::vector<Moment> second)
      : calendar_(calendar), test_(test), window_(test.window), second_(std::move(second)) {
    std::ranges::stable_sort(second_, {}, key);
  }

  Timing run(std::vector<Moment> first) && {
    // Where order counts, a tick's trial starts with its earliest happening.
    const int sign = window_.order == LagWindow::Order::Any            ? 0
                     : window_.order == LagWindow::Order::FirstEarlier ? 1
                                                                       : -1;
    std::ranges::stable_sort(first, {}, [&](const Moment& moment) {
      return std::tuple(moment.participant, moment.tick, sign * moment.clock);
    });
    for (const Moment& moment : first) add_trial(moment);
    result_.odds.trials = static_cast<std::uint32_t>(starts_.size());
    if (calendar_.long_enough()) add_odds();
    add_direction(first);
    std::ranges::stable_sort(result_.trials, {}, &TimedTrial::start);
    std::ranges::sort(result_.unjudged);
    result_.unjudged.erase(std::ranges::unique(result_.unjudged).begin(), result_.unjudged.end());
    return std::move(result_);
  }

 private:
  static std::pair<std::uint32_t, Tick> key(const Moment& moment) { return {moment.participant, moment.tick}; }

  std::optional<TickSpan> trading_span(Tick tick) const {
    const std::span<const Tick> open = test_.open;
    const auto until = [&](Tick day) -> std::int64_t {
      return open.empty() ? weekdays_until(day) : std::ranges::upper_bound(open, day) - open.begin();
    };
    const auto position = [&](std::int64_t lag) { return lag > 0 ? until(tick) + lag - 1 : until(tick - 1) + lag; };
    const std::int64_t first = position(window_.first);
    const std::int64_t last = window_.last == 0 ? until(tick) - 1 : position(window_.last);
    if (open.empty()) return TickSpan{nth_weekday(first), nth_weekday(last)};
    if (tick < open.front() || first < 0 || last < first || last >= std::ssize(open)) return std::nullopt;
    return TickSpan{open[first], open[last]};
  }

  Tick day_start(Tick tick) const { return floor_div(tick, window_.width()) * window_.width(); }

  /// Nothing where the second event had no chance to occur.
  std::optional<TickSpan> span_of(Tick tick) const {
    if (window_.unit == LagWindow::Unit::TradingDays) return trading_span(tick);
    TickSpan span{tick + window_.first, tick + window_.last};
    if (window_.unit == LagWindow::Unit::SameDay)
      span = {std::max(span.first, day_start(tick)), std::min(span.last, day_start(tick) + window_.width() - 1)};
    // A run counts a weekend's window as a miss, and its rows must have the same figures here.
    if (test_.open.empty() || (window_.is_plain() && !test_.expects_absence)) return span;
    const auto next = std::ranges::lower_bound(test_.open, span.first);
    return next != test_.open.end() && *next <= span.last ? std::optional(span) : std::nullopt;
  }

  static bool have_order(const Moment& a, const Moment& b) {
    return a.clock != Moment::kNoClock && b.clock != Moment::kNoClock && a.clock != b.clock;
  }

  /// The nearest in time of the second event's moments in the span.
  const Moment* follower(const Moment& start, TickSpan span) const {
    const Moment* nearest = nullptr;
    for (auto other = std::ranges::lower_bound(second_, std::pair(start.participant, span.first), {}, key);
         other != second_.end() && key(*other) <= std::pair(start.participant, span.last); ++other) {
      if (other->tick == start.tick && window_.order != LagWindow::Order::Any && have_order(start, *other) &&
          (start.clock < other->clock) != (window_.order == LagWindow::Order::FirstEarlier))
        continue;
      if (nearest == nullptr || std::abs(other->tick - start.tick) < std::abs(nearest->tick - start.tick))
        nearest = &*other;
      if (other->tick >= start.tick) break;
    }
    return nearest;
  }

  void add_trial(const Moment& start) {
    const std::optional<TickSpan> span = start.participant == Moment::kUnknown ? std::nullopt : span_of(start.tick);
    std::vector<Trial> place;
    if (span) {
      const Tick opens = window_.unit == LagWindow::Unit::SameDay ? day_start(start.tick) : span->first;
      place = calendar_.trials(std::array{opens - 1});
    }
    if (place.empty()) return result_.unjudged.push_back(start.tick);
    if (!starts_.empty() && starts_.back().participant == start.participant &&
        span->first <= result_.trials.back().last)
      return;
    const Moment* second = follower(start, *span);
    TimedTrial trial{.start = start.tick,
                     .is_hit = (second != nullptr) != test_.expects_absence,
                     .first = span->first,
                     .last = span->last,
                     .antecedent = start.happening,
                     .participant = start.participant,
                     .place = place[0]};
    if (second != nullptr) {
      trial.lag = second->tick - start.tick;
      trial.consequents = {second->happening};
      trial.is_order_unknown = trial.lag == 0 && !have_order(start, *second);
    }
    result_.odds.hits += trial.is_hit;
    result_.trials.push_back(std::move(trial));
    starts_.push_back(start);
  }

  /// Whether a trial would have been a hit in another window of its phase, at the same time of day.
  std::optional<bool> moved(std::size_t trial, Slot slot) const {
    Moment start = starts_[trial];
    start.tick += calendar_.tick(slot) - calendar_.tick(result_.trials[trial].place.slot);
    const std::optional<TickSpan> span = span_of(start.tick);
    if (!span) return std::nullopt;
    return (follower(start, *span) != nullptr) != test_.expects_absence;
  }

  /// As Profile::outcome() and Judge::odds() have it.
  void add_odds() {
    Odds& odds = result_.odds;
    const auto step = static_cast<Slot>(1 + starts_.size() * calendar_.cycles() / kMostWindowsTried);
    double overall_hits = 0;
    double nearby_hits = 0;
    odds.expected = 0;
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const auto [own, phase] = result_.trials[i].place;
      HitShare overall, nearby;
      for (Slot slot = phase.first + i % step; slot < phase.end; slot += step) overall.add(moved(i, slot));
      for (Slot slot = phase.around(own).first; slot < phase.around(own).end; ++slot) {
        if (slot != own) nearby.add(moved(i, slot));
      }
      overall_hits += overall.value();
      nearby_hits += nearby.value();
      nearby.add(result_.trials[i].is_hit);
      const bool is_raised = test_.follows_news && !test_.expects_absence;
      odds.expected += result_.trials[i].chance =
          busy_chance(std::max(overall.value(), nearby.value()), is_raised ? calendar_.busyness(own, 0) : 1);
    }
    result_.usual = std::max(overall_hits, nearby_hits);
    odds.p_value = binomial_tail(odds.hits, odds.trials, odds.expected);
    const auto as_good = std::ranges::count_if(calendar_.shifts(2 * kNeighbours), [&](std::int32_t shift) {
      HitShare share;
      for (std::size_t i = 0; i < starts_.size(); ++i) share.add(moved(i, result_.trials[i].place.shifted(shift)));
      return share.hits >= odds.hits;
    });
    if (as_good > 0) odds.p_value = std::max(odds.p_value, static_cast<double>(as_good + 1) / calendar_.cycles());
    Scheduled scheduled;
    if (odds.p_value <= kSignificant) {
      scheduled = scheduled_hits(
          calendar_, starts_.size(), [&](std::size_t i) { return result_.trials[i].place.slot; },
          [&](std::size_t i, Slot slot) { return moved(i, slot); });
      odds.scheduled = scheduled.expected;
    }
    if (odds.scheduled > odds.expected)
      odds.p_value = std::max(odds.p_value, binomial_tail(odds.hits, odds.trials, odds.scheduled));
    odds.statistic = scheduled.ratio(odds.hits, odds.trials, odds.expected);
  }

  /// Only a window that lies to one side of the first event claims a direction.
  void add_direction(std::span<const Moment> first) {
    const bool looks_back = window_.last < 0;
    if (test_.expects_absence || window_.unit == LagWindow::Unit::SameDay || (window_.first <= 0 && !looks_back))
      return;
    const auto timeline = [&](std::span<const Moment> moments) {
      std::vector<Tick> ticks;
      for (const Moment& moment : moments) {
        if (moment.participant != Moment::kUnknown)
          ticks.push_back(own_tick(moment.participant, looks_back ? -moment.tick : moment.tick));
      }
      std::ranges::sort(ticks);
      ticks.erase(std::ranges::unique(ticks).begin(), ticks.end());
      return ticks;
    };
    const std::int64_t nearest = looks_back ? -window_.last : window_.first;
    // A weekend may lie before the next trading day.
    const std::int64_t farthest = nearest + window_.width() - 1 + (window_.unit == LagWindow::Unit::Ticks ? 0 : 2);
    const bool is_shared = !first.empty() && first.front().participant != 0;
    // One name's events on one day are mostly one happening, so a delay shows nothing there.
    result_.odds.p_direction = is_shared ? precedence(timeline(first), timeline(second_), nearest, farthest).p_value()
                                         : direction_p(timeline(first), timeline(second_), nearest, farthest);
  }

  const Calendar& calendar_;
  const TimingTest& test_;
  const LagWindow& window_;
  std::vector<Moment> second_;
  std::vector<Moment> starts_;  ///< Of each trial, until those are sorted.
  Timing result_;
};

}  // namespace

std::int64_t LagWindow::width() const {
  if (unit == Unit::SameDay) return std::max(-first, last) + 1;
  const std::int64_t lags = last - first + 1;
  return unit == Unit::TradingDays ? lags + (lags - 1) / kWeekdays * 2 : lags;
}

Timing test_timing(const Calendar& calendar, const TimingTest& test, std::vector<Moment> first,
                   std::vector<Moment> second) {
  return TimingTester(calendar, test, std::move(second)).run(std::move(first));
}

}  // namespace portent
