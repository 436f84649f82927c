#include "chance/calendar.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

/// Ticks at which the feed was down: those with a twentieth of what their weekday or hour usually has, and silences
/// too long for an archive this dense.
std::vector<bool> find_gaps(const std::vector<std::uint32_t>& volume, std::size_t cycle) {
  const std::size_t span = volume.size();
  cycle = std::min(cycle, span);
  std::vector<bool> dark(span);
  std::vector<float> surprise_of_silence(cycle);
  std::vector<std::uint32_t> alike;
  for (std::size_t phase = 0; phase < cycle; ++phase) {
    alike.clear();
    for (std::size_t t = phase; t < span; t += cycle) alike.push_back(volume[t]);
    const auto empty = static_cast<float>(std::ranges::count(alike, 0));
    surprise_of_silence[phase] = -std::log((empty + 1) / static_cast<float>(alike.size() + 1));
    const auto middle = alike.begin() + (alike.size() - 1) / 2;
    std::ranges::nth_element(alike, middle);
    for (std::size_t t = phase; *middle >= 10 && t < span; t += cycle)
      dark[t] = std::uint64_t{20} * volume[t] < *middle;
  }
  const double too_surprising = std::log(span) + 3;
  for (std::size_t first = 0, end = 0; first < span; first = ++end) {
    double surprise = 0;
    for (; end < span && volume[end] == 0; ++end) surprise += surprise_of_silence[end % cycle];
    if (surprise > too_surprising) std::fill(dark.begin() + first, dark.begin() + end, true);
  }
  return dark;
}

Timetable checked_timetable(const Clock& clock, Tick first, Tick last) {
  refuse_long_span(first, last);
  return {clock, first, last};
}

}  // namespace

void refuse_long_span(Tick first, Tick last) {
  if (last - first < kMaxTicks) return;
  throw Error("the archive spans " + counted(last - first + 1, "tick") + ", past the limit of " +
              with_commas(kMaxTicks) + ". Choose a longer --tick, or a shorter period with --from and --to.");
}

Calendar::Calendar(std::span<const Volume> volumes, const Clock& clock, std::int64_t reach)
    : first_(volumes.front().tick),
      reach_(reach),
      stride_((reach + clock.cycle() - 1) / clock.cycle() * clock.cycle()),
      timetable_(checked_timetable(clock, first_, volumes.back().tick)) {
  const std::int64_t span = volumes.back().tick - first_ + 1;
  std::vector<std::uint32_t> volume(span);
  for (const Volume& entry : volumes) volume[entry.tick - first_] = entry.count;
  const std::vector<bool> dark = find_gaps(volume, clock.cycle());
  std::vector<std::uint32_t>& lit_until = volume;
  for (std::int64_t t = 0, lit = 0; t < span; ++t) lit_until[t] = static_cast<std::uint32_t>(lit += dark[t] ? 0 : 1);

  // A window must be two thirds lit. One longer than half the archive never could be, and is judged on what there is.
  const std::int64_t needed = 2 * reach > span ? 1 : (2 * reach + 2) / 3;
  slot_of_.assign(span, kNoSlot);
  for (std::int64_t phase = 0; phase < std::min(stride_, span); ++phase) {
    phase_starts_.push_back(static_cast<Slot>(slots()));
    for (std::int64_t t = phase; t < span; t += stride_) {
      if (lit_until[std::min(t + reach, span - 1)] - lit_until[t] < needed) continue;
      slot_of_[t] = static_cast<Slot>(slots());
      tick_of_.push_back(static_cast<std::uint32_t>(t));
    }
  }
  phase_starts_.push_back(static_cast<Slot>(slots()));
  slots_before_.resize(span + 1);
  for (std::int64_t t = 0; t < span; ++t) slots_before_[t + 1] = slots_before_[t] + (slot_of_[t] == kNoSlot ? 0 : 1);
  measure_busyness(volumes);
}

void Calendar::measure_busyness(std::span<const Volume> volumes) {
  // In a thin archive a window's volume is mostly the events on trial, so small counts are damped.
  constexpr double kDamping = 20;
  std::vector<std::uint32_t> so_far(slot_of_.size());
  for (const Volume& entry : volumes) so_far[entry.tick - first_] = entry.count;
  std::partial_sum(so_far.begin(), so_far.end(), so_far.begin());
  busyness_.resize(slots());
  parallel_ranges(phase_starts_.size() - 1, 256, [&](std::size_t first_phase, std::size_t end_phase) {
    std::vector<double> sums;
    for (std::size_t i = first_phase; i < end_phase; ++i) {
      const Phase phase{phase_starts_[i], phase_starts_[i + 1]};
      for (std::size_t limit = 0; limit < kLagLimits; ++limit) {
        sums.assign(1, 0);
        for (Slot slot = phase.first; slot < phase.end; ++slot) {
          const std::uint32_t start = tick_of_[slot];
          sums.push_back(sums.back() + kDamping + so_far[std::min(start + lags_[limit], last() - first_)] -
                         so_far[start]);
        }
        const auto volume = [&](Slot first, Slot end) { return sums[end - phase.first] - sums[first - phase.first]; };
        for (Slot slot = phase.first; slot < phase.end; ++slot) {
          const auto [first, end] = phase.around(slot);
          const double excess = volume(slot, slot + 1) * (end - first) / volume(first, end) - 1;
          busyness_[slot][limit] = static_cast<std::uint8_t>(std::clamp(excess * kBusyStepsPerUnit, 0.0, 255.0));
        }
      }
    }
  });
}

std::vector<Trial> Calendar::trials(std::span<const Tick> ticks) const {
  std::vector<Trial> trials;
  Tick free_from = first_;
  for (const Tick start : ticks) {
    if (start < free_from || slot(start) == kNoSlot) continue;
    const std::int64_t phase = (start - first_) % stride_;
    trials.push_back({slot(start), {phase_starts_[phase], phase_starts_[phase + 1]}});
    free_from = start + reach_;
  }
  return trials;
}

std::vector<std::int32_t> Calendar::shifts(std::size_t count) const {
  std::vector<std::int32_t> steps;
  for (std::int32_t i = 0; steps.size() < count && steps.size() + 1 < cycles(); ++i)
    steps.push_back(i % 2 == 0 ? i / 2 + 1 : -(i / 2 + 1));
  return steps;
}

}  // namespace portent
