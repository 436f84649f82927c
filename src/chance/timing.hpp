#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chance/odds.hpp"

// The trials and the odds of one claim, whatever its window. The search through all pairs knows only one window.
namespace portent {

/// Where a trial looks for the second event.
struct LagWindow {
  enum class Unit : std::uint8_t {
    Ticks,
    TradingDays,
    SameDay  ///< Of several ticks. `first` and `last` are then the most lag that a day has room for.
  };
  /// Which event must be the earlier where both fall on one tick, as far as clocks show.
  enum class Order : std::uint8_t { Any, FirstEarlier, SecondEarlier };

  std::int64_t first = 1;  ///< Negative lags look back.
  std::int64_t last = 1;
  Unit unit = Unit::Ticks;
  Order order = Order::Any;

  /// About how many ticks it covers: the reach of the Calendar to test it with.
  std::int64_t width() const;
  /// Whether it is a window that a run could have.
  bool is_plain() const { return unit == Unit::Ticks && first == 1; }
};

/// One happening, as far as timing goes.
struct Moment {
  static constexpr Seconds kNoClock = -1;
  static constexpr std::uint32_t kUnknown = UINT32_MAX;

  Tick tick;
  Seconds clock = kNoClock;       ///< Since its tick began.
  std::uint32_t participant = 0;  ///< Only a moment with the same one can follow it.
  std::uint32_t happening = 0;    ///< The caller's number for it.
};

struct TimingTest {
  LagWindow window;
  bool expects_absence = false;  ///< A hit is then a window without the second event.
  bool follows_news = true;      ///< The second event is likelier where there is more news.
  /// Ascending ticks at which the second event could occur, such as a market's days. If empty, all; but trading days
  /// are then Monday to Friday.
  std::span<const Tick> open;
};

struct TimedTrial {
  Tick start;
  bool is_hit;
  std::optional<std::int64_t> lag;  ///< To the second event, if it came.
  Tick first;                       ///< Of the window.
  Tick last;
  std::uint32_t antecedent;                ///< As Moment::happening.
  std::vector<std::uint32_t> consequents;  ///< Those that decided it: one, or the rest of a run.
  std::uint32_t participant;
  bool is_order_unknown;  ///< Both are on one tick, and no clocks tell which was first.
  Trial place;
  double chance = NAN;  ///< Its part of the expected hits.
};

struct Timing {
  std::vector<TimedTrial> trials;  ///< In time order. Those of one participant never overlap.
  std::vector<Tick> unjudged;      ///< Where the archive, or the market, does not cover the window.
  Odds odds;                       ///< With no q-value.
  /// As `odds.expected`, less the caution that errs on the side of luck. For saying how large a link could be.
  double usual = NAN;
};

/// Lays each participant's ticks after those of the one before, too far apart for any window.
constexpr Tick own_tick(std::uint32_t participant, Tick tick) { return participant * (16 * kMaxTicks) + tick; }

/// Each trial is compared with itself moved by whole weeks. `calendar` must have the window's width as its reach.
Timing test_timing(const Calendar& calendar, const TimingTest& test, std::vector<Moment> first,
                   std::vector<Moment> second);

}  // namespace portent
