#include "mine/row_kernel.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/parallel.hpp"

namespace portent {

RowKernel::RowKernel(const WindowIndex& index)
    : index_(index),
      marks_(index.dense_blocks() * kBlockWords),
      counters_(index.blocks() * kBlockEvents),
      events_(counters_.size() + kBlockEvents),
      counts_(events_.size()) {}

Tally RowKernel::count_dense(std::span<const Window> windows, std::span<const std::uint32_t> least) {
  planes_.words = std::min(index_.dense_blocks(), least.size()) * kBlockWords;
  if (planes_.words == 0) return {};
  planes_.count = std::max<std::size_t>(3, std::bit_width(windows.size()));
  plane_bits_.resize(std::max(plane_bits_.size(), planes_.count * planes_.words));
  planes_.bits = plane_bits_.data();

  bits_.resize(windows.size());
  std::ranges::transform(windows, bits_.begin(), [&](Window window) { return index_.bits(window); });
  while (bits_.empty() || bits_.size() % kWindowsAtOnce != 0) bits_.push_back(index_.bits({0, 0}));
  count_windows(bits_, planes_);
  return mark_counters(planes_, least.data(), marks_.data());
}

std::size_t RowKernel::list_dense() {
  std::size_t found = 0;
  for (std::size_t word = 0; word < planes_.words; ++word) {
    for (std::uint64_t marks = marks_[word]; marks != 0; marks &= marks - 1) {
      const int bit = std::countr_zero(marks);
      std::uint32_t count = 0;
      for (std::size_t plane = planes_.count; plane-- > 0;)
        count = 2 * count + (planes_.bits[plane * planes_.words + word] >> bit & 1);
      events_[found] = static_cast<EventId>(64 * word + bit);
      counts_[found++] = count;
    }
  }
  return found;
}

std::size_t RowKernel::list_sparse(std::span<const Window> windows, std::span<const std::uint32_t> least,
                                   std::size_t found) {
  const std::size_t first_block = index_.dense_blocks();
  if (least.size() <= first_block) return found;
  std::uint32_t* counters = counters_.data();
  std::size_t touched = 0;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Window window = windows[i];
    if (i + 2 < windows.size()) __builtin_prefetch(index_.firsts(windows[i + 2]).data());
    for (const EventId event : index_.firsts(window)) ++counters[event];
    for (const auto [event, previous] : index_.repeats(window)) counters[event] += previous < window.first ? 1 : 0;
    touched += index_.firsts(window).size() + index_.repeats(window).size();
  }

  // Sweeping all the counters is several times faster for each than going back to those that were touched.
  if (touched * 16 > (index_.blocks() - first_block) * kBlockEvents) {
    std::fill(counters + least.size() * kBlockEvents, counters + counters_.size(), 0);
    return found + drain_counters(counters, first_block, least.size(), least.data(), &events_[found], &counts_[found]);
  }
  std::vector<std::pair<EventId, std::uint32_t>> enough;
  const auto drain = [&](EventId event) {
    const std::uint32_t count = std::exchange(counters[event], 0);
    if (event / kBlockEvents < least.size() && count >= least[event / kBlockEvents]) enough.emplace_back(event, count);
  };
  for (const Window window : windows) {
    for (const EventId event : index_.firsts(window)) drain(event);
    for (const WindowIndex::Repeat repeat : index_.repeats(window)) drain(repeat.event);
  }
  std::ranges::sort(enough);
  for (const auto& [event, count] : enough) {
    events_[found] = event;
    counts_[found++] = count;
  }
  return found;
}

Row RowKernel::row(std::span<const Window> windows, std::span<const std::uint32_t> least) {
  count_dense(windows, least);
  const std::size_t found = list_sparse(windows, least, list_dense());
  return {std::span(events_).first(found), std::span(counts_).first(found)};
}

Tally RowKernel::tally(std::span<const Window> windows, std::span<const std::uint32_t> least) {
  Tally tally = count_dense(windows, least);
  for (const std::uint32_t count : std::span(counts_).first(list_sparse(windows, least, 0))) tally += {1, count};
  return tally;
}

RowKernels::RowKernels(const WindowIndex& index) : index_(index), kernels_(thread_count()) {}

RowKernel& RowKernels::mine() {
  std::unique_ptr<RowKernel>& kernel = kernels_[thread_index()];
  if (!kernel) kernel = std::make_unique<RowKernel>(index_);
  return *kernel;
}

}  // namespace portent
