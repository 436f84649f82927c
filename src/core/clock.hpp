#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/zone.hpp"

namespace portent {

/// `--tick`: a duration such as 15m, or a plain number of the data's own integer steps.
struct TickLength {
  std::int64_t amount = kDay;
  bool is_duration = true;
};

/// `option` names the source of the text in a message.
TickLength parse_tick_length(std::string_view text, std::string_view option = "--tick");

/// Turns times into ticks, and ticks into words. Where `length` is no duration, times are plain integers.
class Clock {
 public:
  Clock() = default;
  Clock(TickLength length, Zone zone) : length_(length), zone_(std::move(zone)) {}

  bool dated() const { return length_.is_duration; }
  const Zone& zone() const { return zone_; }
  Tick tick(Seconds time) const;

  /// The first of the plain integers that make up a tick.
  std::int64_t start(Tick tick) const { return tick * length_.amount; }
  /// The tick's start on the zone's clocks: "2012-03-13", "2012-03-13T06:00:00", or a plain integer.
  std::string label(Tick tick) const;
  /// A moment on the zone's clocks, or a plain integer.
  std::string moment(Seconds time) const;
  /// So many ticks in words: "4 days", "90 minutes", "3 ticks".
  std::string duration(std::int64_t ticks) const;
  /// The tick's length as `--tick` takes it.
  std::string option() const;

  /// After how many ticks the calendar repeats: the fewest that make whole weeks. Plain integers may be days, so 7.
  std::int64_t cycle() const;
  /// How many ticks make `length`; nothing unless that is a whole number.
  std::optional<std::int64_t> whole_ticks(TickLength length) const;
  /// How many ticks it takes to fill `seconds`; plain integers count as days.
  std::int64_t ticks_in(Seconds seconds) const;

 private:
  Seconds origin() const;

  TickLength length_;
  Zone zone_;
};

}  // namespace portent
