#include "chance/direction.hpp"

#include <algorithm>

#include "chance/binomial.hpp"

namespace portent {
namespace {

/// An event that never pauses still has many bouts.
constexpr std::int64_t kReachesInBout = 3;

std::int64_t count_between(std::span<const Tick> ticks, Tick first, Tick last) {
  return std::ranges::upper_bound(ticks, last) - std::ranges::lower_bound(ticks, first);
}

/// Within a shared spell no lag is likelier than 0.
double delay_p(std::span<const Tick> first, std::span<const Tick> second, std::int64_t nearest, std::int64_t farthest) {
  std::uint32_t later = 0;
  std::uint32_t at_once = 0;
  std::uint32_t earlier = 0;
  for (const Tick tick : first) {
    later += count_between(second, tick + nearest, tick + farthest);
    at_once += count_between(second, tick, tick);
    earlier += count_between(second, tick - farthest, tick - nearest);
  }
  const auto lags = static_cast<double>(farthest - nearest + 1);
  const std::uint32_t each_way = std::min(later, earlier);
  return binomial_tail(each_way, each_way + at_once, (each_way + at_once) * lags / (lags + 1));
}

}  // namespace

double Precedence::p_value() const { return binomial_tail(after, after + before, (after + before) / 2.0); }

std::size_t bout_length(std::span<const Tick> ticks, std::int64_t reach) {
  std::size_t length = 1;
  while (length < ticks.size() && ticks[length] - ticks[length - 1] <= reach &&
         ticks[length] - ticks[0] <= kReachesInBout * reach)
    ++length;
  return length;
}

Precedence precedence(std::span<const Tick> first, std::span<const Tick> second, std::int64_t nearest,
                      std::int64_t farthest) {
  Precedence result;
  while (!first.empty()) {
    const std::size_t length = bout_length(first, farthest);
    int lead = 0;
    for (const Tick tick : first.first(length)) {
      lead += count_between(second, tick + nearest, tick + farthest) > 0;
      lead -= count_between(second, tick - farthest, tick - nearest) > 0;
    }
    result.add_bout(lead);
    first = first.subspan(length);
  }
  return result;
}

double direction_p(std::span<const Tick> first, std::span<const Tick> second, std::int64_t nearest,
                   std::int64_t farthest) {
  double least = 1;
  for (const std::int64_t last : {farthest, (nearest + farthest) / 2, nearest}) {
    least =
        std::min({least, precedence(first, second, nearest, last).p_value(), delay_p(first, second, nearest, last)});
  }
  return least;
}

}  // namespace portent
