#include "chance/profile.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "chance/binomial.hpp"
#include "chance/busy_chance.hpp"
#include "chance/lags.hpp"
#include "chance/scheduled.hpp"

namespace portent {
namespace {

constexpr std::uint32_t kNeighbourhood = 2 * kNeighbours + 1;

// Tables, as the baseline x86-64 has no instruction that counts bits, and dividing is slow.
constexpr auto kBitCounts = [] {
  std::array<std::uint8_t, 1 << kNeighbourhood> counts{};
  for (std::size_t bits = 0; bits < counts.size(); ++bits)
    counts[bits] = static_cast<std::uint8_t>(std::popcount(bits));
  return counts;
}();
constexpr auto kInverses = [] {
  std::array<double, kNeighbourhood + 1> inverses{};
  for (std::uint32_t n = 1; n <= kNeighbourhood; ++n) inverses[n] = 1.0 / n;
  return inverses;
}();

}  // namespace

Profile::Profile(const Calendar& calendar) : calendar_(calendar) {
  for (auto& bits : bits_) bits.resize(calendar.slots() / 8 + sizeof(std::uint32_t));
}

void Profile::clear() const {
  for (const Slot slot : set_) {
    for (auto& bits : bits_) bits[slot / 8] = 0;
  }
  set_.clear();
  marked_phases_.clear();
  all_marked_ = false;
}

void Profile::assign(std::span<const Tick> ticks) {
  clear();
  ticks_.assign(ticks.begin(), ticks.end());
  rates_ = {};
  Tick previous = calendar_.first();
  for (const Tick tick : ticks) {
    for (std::size_t limit = 0; limit < kLagLimits; ++limit)
      rates_[limit] += calendar_.slots_between(std::max(previous, tick - calendar_.lags()[limit]), tick);
    previous = tick;
  }
  for (double& rate : rates_) rate /= static_cast<double>(std::max<std::size_t>(calendar_.slots(), 1));
}

/// `occurrence` is the first in the window of `start`.
void Profile::mark(Tick start, Tick occurrence) const {
  const Slot slot = calendar_.slot(start);
  if (slot == Calendar::kNoSlot) return;
  set_.push_back(slot);
  for (std::size_t limit = 0; limit < kLagLimits && occurrence - start <= calendar_.lags()[limit]; ++limit)
    bits_[limit][slot / 8] |= 1 << (slot % 8);
}

void Profile::mark_all() const {
  if (all_marked_) return;
  clear();
  all_marked_ = true;
  Tick previous = calendar_.first();
  for (const Tick tick : ticks_) {
    for (Tick start = std::max(previous, tick - calendar_.reach()); start < tick; ++start) mark(start, tick);
    previous = tick;
  }
}

/// A trial's neighbours and shifts are all of its phase, in which an occurrence lies in one window at most.
void Profile::mark_phases(std::span<const Trial> trials) const {
  if (all_marked_) return;
  const std::int64_t stride = calendar_.stride();
  for (const Trial& trial : trials) {
    // Past this many, marking every window costs less than the phases still to come may.
    if (std::ssize(marked_phases_) >= calendar_.reach() / 4) return mark_all();
    if (!marked_phases_.insert(trial.phase.first).second) continue;
    const Tick origin = calendar_.tick(trial.phase.first);
    Tick previous = origin;
    for (const Tick tick : ticks_) {
      if (tick <= origin) continue;
      const Tick start = tick - 1 - (tick - 1 - origin) % stride;
      if (start >= std::max(previous, tick - calendar_.reach())) mark(start, tick);
      previous = tick;
    }
  }
}

bool Profile::holds(Slot slot) const { return first_lag(calendar_.tick(slot), ticks_, calendar_.reach()) > 0; }

std::span<const Slot> Profile::slots() const {
  mark_all();
  return set_;
}

std::uint32_t Profile::hits(std::span<const Trial> trials, std::int32_t shift) const {
  mark_phases(trials);
  std::uint32_t hits = 0;
  for (const Trial& trial : trials) {
    const Slot slot = trial.shifted(shift);
    hits += bits_[0][slot / 8] >> (slot % 8) & 1;
  }
  return hits;
}

Outcome Profile::outcome(std::span<const Trial> trials, std::int32_t shift, std::size_t limit) const {
  static_assert(std::endian::native == std::endian::little);
  mark_phases(trials);
  Outcome outcome;
  for (const Trial& trial : trials) {
    const Slot slot = trial.shifted(shift);
    const auto [first, end] = trial.phase.around(slot);
    const Slot size = end - first;
    std::uint32_t near = 0;
    std::memcpy(&near, &bits_[limit][first / 8], sizeof near);
    near = near >> (first % 8) & ((1U << size) - 1);
    outcome.hits += near >> (slot - first) & 1;
    const double chance = std::max(rates_[limit], kBitCounts[near] * kInverses[size]);
    outcome.expected += busy_chance(chance, calendar_.busyness(slot, limit));
  }
  return outcome;
}

Scheduled Profile::scheduled(std::span<const Trial> trials, std::int32_t shift, std::size_t limit) const {
  return scheduled_hits(
      calendar_, trials.size(), [&](std::size_t trial) { return trials[trial].shifted(shift); },
      [&](std::size_t, Slot slot) {
        return all_marked_ ? (bits_[limit][slot / 8] >> (slot % 8) & 1) != 0
                           : first_lag(calendar_.tick(slot), ticks_, calendar_.lags()[limit]) > 0;
      });
}

double Profile::statistic(std::span<const Trial> trials, std::int32_t shift, double least) const {
  const auto count = static_cast<double>(trials.size());
  double best = 0;
  for (std::size_t limit = 0; limit < kLagLimits; ++limit) {
    if (limit > 0 && calendar_.lags()[limit] == calendar_.lags()[limit - 1]) continue;
    const auto [hits, expected] = outcome(trials, shift, limit);
    double ratio = likelihood_ratio(hits, count, expected);
    if (ratio > best && ratio >= least) ratio = scheduled(trials, shift, limit).ratio(hits, count, expected);
    best = std::max(best, ratio);
    if (hits == 0) break;
  }
  return best;
}

}  // namespace portent
