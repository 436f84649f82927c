#pragma once

#include <memory>
#include <string>

#include "core/ids.hpp"

namespace portent {

constexpr Seconds kHour = 3600;
constexpr Seconds kDay = 24 * kHour;
constexpr Seconds kWeek = 7 * kDay;

constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

/// A time zone. A "wall" time is what its clocks show, counted in seconds as if it were UTC.
class Zone {
 public:
  /// An IANA name such as Europe/London, or an offset such as +05:30.
  explicit Zone(const std::string& name);
  /// UTC.
  Zone() = default;

  Seconds to_wall(Seconds instant) const { return rules_ ? instant + offset(instant, false) : instant; }
  Seconds from_wall(Seconds wall) const { return rules_ ? wall - offset(wall, true) : wall; }

 private:
  Seconds offset(Seconds time, bool is_wall) const;

  struct Rules;
  std::shared_ptr<const Rules> rules_;
};

/// "2012-03-13T09:05:00".
std::string iso_time(Seconds time);

}  // namespace portent
