#pragma once

#include <span>

#include "core/ids.hpp"

// Two events that merely share their spells come in either order alike. Ticks are ascending throughout.
namespace portent {

/// In how many bouts of the first event the second came more after it than before, and the reverse.
struct Precedence {
  std::uint32_t after = 0;
  std::uint32_t before = 0;

  void add_bout(int lead) { after += lead > 0, before += lead < 0; }
  /// The chance of so many after, were either order as likely.
  double p_value() const;
};

/// Occurrences that are close together see the same second events, so they make one bout. Returns the length of the
/// bout that `ticks` begin with.
std::size_t bout_length(std::span<const Tick> ticks, std::int64_t reach);

/// For lags from `nearest` to `farthest`, both positive.
Precedence precedence(std::span<const Tick> first, std::span<const Tick> second, std::int64_t nearest,
                      std::int64_t farthest);

/// How often shared spells would give so clear an order: the least p-value for all those lags, their first half and the
/// nearest. Events that provoke each other both ways show it by coming on later ticks more than on the same one.
double direction_p(std::span<const Tick> first, std::span<const Tick> second, std::int64_t nearest,
                   std::int64_t farthest);

}  // namespace portent
