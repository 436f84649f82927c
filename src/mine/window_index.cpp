#include "mine/window_index.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <new>

#include "core/parallel.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxBitmapBytes = std::size_t{384} << 20;

// Rough costs in cycles, fitted on the benchmark sequences.
constexpr double kAddBlock = 10;    // One window's block of bits.
constexpr double kBuildBlock = 40;  // Making one block of one bitmap.
constexpr double kReadBlock = 150;  // What a block of sparse counters costs more than a dense one to read out.
constexpr double kAddEntry = 2;     // One sparse occurrence.

/// Zeroed memory in huge pages, as windows are read from all over it.
std::shared_ptr<std::uint64_t> zeroed_words(std::size_t words) {
  const std::size_t bytes = std::max<std::size_t>(words, 1) * sizeof(std::uint64_t);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, bytes, MADV_HUGEPAGE);
  return {static_cast<std::uint64_t*>(memory), [bytes](std::uint64_t* start) { munmap(start, bytes); }};
}

}  // namespace

WindowIndex::WindowIndex(const Sequence& sequence, std::uint32_t events, std::int64_t reach,
                         std::optional<std::size_t> dense_blocks)
    : events_(events), places_(sequence.ticks.size()), ends_(places_) {
  std::size_t longest = 1;
  double total_length = 0;
  for (Place place = 0, end = 0; place < places_; ++place) {
    while (end < places_ && sequence.ticks[end] - sequence.ticks[place] <= reach) ++end;
    ends_[place] = end;
    longest = std::max<std::size_t>(longest, end - place);
    total_length += end - place - 1;
  }
  levels_ = std::bit_width(std::min<std::size_t>(longest, std::max<std::int64_t>(reach, 1)));
  const double mean_length = total_length / static_cast<double>(std::max<std::size_t>(places_, 1));
  window_load_ = mean_length * static_cast<double>(sequence.places.starts[events]) /
                 static_cast<double>(std::max<std::size_t>(places_, 1));
  words_ = kBlockWords * std::min(blocks(), dense_blocks.value_or(choose_dense_blocks(sequence, mean_length)));

  const auto sparse = [&](auto visit) {
    for (auto event = static_cast<EventId>(64 * words_); event < events; ++event) {
      const std::span<const Place> places = sequence.places[event];
      for (std::size_t i = 0; i < places.size(); ++i) {
        visit(event, places[i], i > 0 && places[i] < ends_[places[i - 1]] ? &places[i - 1] : nullptr);
      }
    }
  };
  parallel_each(2, [&](std::size_t part) {
    if (part == 0) return fill_bitmaps(sequence);
    firsts_ = bucket<EventId>(places_, [&](auto add) {
      sparse([&](EventId event, Place place, const Place* previous) {
        if (previous == nullptr) add(place, event);
      });
    });
    repeats_ = bucket<Repeat>(places_, [&](auto add) {
      sparse([&](EventId event, Place place, const Place* previous) {
        if (previous != nullptr) add(place, {event, *previous});
      });
    });
  });
}

std::size_t WindowIndex::choose_dense_blocks(const Sequence& sequence, double mean_length) const {
  const std::vector<std::size_t>& starts = sequence.places.starts;
  const auto windows = static_cast<double>(starts[events_]);
  const auto bitmaps = static_cast<double>(levels_ * places_);
  const std::size_t most = std::min(blocks(), kMaxBitmapBytes / (levels_ * places_ * kBlockEvents / 8 + 1));
  std::size_t block = 0;
  for (; block < most; ++block) {
    const std::size_t occurrences =
        starts[std::min<std::size_t>(events_, (block + 1) * kBlockEvents)] - starts[block * kBlockEvents];
    const double entries = static_cast<double>(occurrences) * mean_length / static_cast<double>(places_);
    const double read_out = std::min(events_ * kReadBlock, windows * entries * kAddEntry);
    if (windows * entries * kAddEntry + read_out < windows * kAddBlock + bitmaps * kBuildBlock) break;
  }
  return block;
}

void WindowIndex::fill_bitmaps(const Sequence& sequence) {
  bitmaps_ = zeroed_words((levels_ * places_ + 1) * words_);
  for (EventId event = 0; event < std::min<std::size_t>(events_, 64 * words_); ++event) {
    for (const Place place : sequence.places[event]) bitmap(0, place)[event / 64] |= std::uint64_t{1} << (event % 64);
  }
  for (std::size_t level = 1; level < levels_ && words_ > 0; ++level) {
    const std::size_t half = std::size_t{1} << (level - 1);
    const std::uint64_t* below = bitmap(level - 1, 0);
    std::transform(below, below + (places_ - half) * words_, below + half * words_, bitmap(level, 0), std::bit_or());
  }
}

}  // namespace portent
