#include "chance/moves.hpp"

#include <algorithm>
#include <cmath>

namespace portent {
namespace {

/// A move is large when it is twice the root mean square of the moves before it, so a wild month is not all news.
constexpr double kLarge = 2;
constexpr std::size_t kRecentMoves = 60;
constexpr std::size_t kFewestMoves = 20;

}  // namespace

std::vector<Move> series_moves(const std::vector<SeriesPoint>& points, const Clock& clock) {
  std::vector<SeriesPoint> closes;
  for (const SeriesPoint& point : points) {
    if (!closes.empty() && clock.tick(closes.back().time) == clock.tick(point.time)) closes.pop_back();
    closes.push_back(point);
  }
  // Prices move in proportion; rates and balances, which may pass zero, do not.
  const bool positive = std::ranges::all_of(closes, [](const SeriesPoint& point) { return point.value > 0; });
  std::vector<Move> moves;
  std::vector<double> changes;
  for (std::size_t i = 1; i < closes.size(); ++i) {
    const auto [time, to] = closes[i];
    const double from = closes[i - 1].value;
    if (to == from) continue;
    const double change = positive ? std::log(to / from) : to - from;
    const std::size_t recent = std::min(kRecentMoves, changes.size());
    double squares = 0;
    for (std::size_t back = 1; back <= recent; ++back) squares += std::pow(changes[changes.size() - back], 2);
    moves.push_back({clock.tick(time), time, kMoveVerbs[change > 0 ? 0 : 1], from, to});
    if (recent >= kFewestMoves && std::abs(change) >= kLarge * std::sqrt(squares / static_cast<double>(recent))) {
      moves.push_back({clock.tick(time), time, kMoveVerbs[change > 0 ? 2 : 3], from, to});
    }
    changes.push_back(change);
  }
  return moves;
}

}  // namespace portent
