#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/clock.hpp"
#include "ingest/series.hpp"

namespace portent {

constexpr std::array<std::string_view, 4> kMoveVerbs{"rise", "fall", "soar", "plunge"};

/// A change of a series from its last value before: "rise" or "fall", and besides "soar" or "plunge" if unusually
/// large.
struct Move {
  Tick tick;
  Seconds time;
  std::string_view verb;
  double from;
  double to;
};

/// A tick's value is its last. Ticks without one, as when a market is shut, have no move.
std::vector<Move> series_moves(const std::vector<SeriesPoint>& points, const Clock& clock);

}  // namespace portent
