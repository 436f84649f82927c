#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <vector>

#include "core/sequence.hpp"
#include "mine/bit_planes.hpp"

namespace portent {

/// The places [first, end).
struct Window {
  Place first;
  Place end;
};

/// Says which events lie in a window. Common events are "dense": bits in a bitmap for each place and power of two, so
/// that any window is two bitmaps. Rare ones are "sparse": lists by place. Each event goes where it costs less, so
/// there is no cliff between the two.
class WindowIndex {
 public:
  /// Of the first `events` events, for windows of up to `reach` ticks. `dense_blocks` overrides the choice.
  WindowIndex(const Sequence& sequence, std::uint32_t events, std::int64_t reach,
              std::optional<std::size_t> dense_blocks = {});

  /// The places in (s, s + reach], where s is the tick at `place`.
  Window after(Place place) const { return {place + 1, ends_[place]}; }

  std::uint32_t events() const { return events_; }
  std::size_t blocks() const { return (events_ + kBlockEvents - 1) / kBlockEvents; }
  std::size_t dense_blocks() const { return words_ / kBlockWords; }
  /// The mean number of occurrences in a full window.
  double window_load() const { return window_load_; }

  WindowBits bits(Window window) const {
    if (window.first == window.end) return {bitmap(levels_, 0), bitmap(levels_, 0)};
    const std::size_t level = std::bit_width(window.end - window.first) - 1;
    return {bitmap(level, window.first), bitmap(level, window.end - (Place{1} << level))};
  }

  /// A sparse event that also occurs shortly before, and so counts only in windows that start after `previous`.
  struct Repeat {
    EventId event;
    Place previous;
  };
  std::span<const EventId> firsts(Window window) const { return slice(firsts_, window); }
  std::span<const Repeat> repeats(Window window) const { return slice(repeats_, window); }

 private:
  template <class T>
  static std::span<const T> slice(const Lists<T>& lists, Window window) {
    return {lists.values.data() + lists.starts[window.first], lists.values.data() + lists.starts[window.end]};
  }
  std::size_t choose_dense_blocks(const Sequence& sequence, double mean_length) const;
  void fill_bitmaps(const Sequence& sequence);
  std::uint64_t* bitmap(std::size_t level, Place place) const {
    return bitmaps_.get() + (level * places_ + place) * words_;
  }

  std::uint32_t events_;
  std::size_t places_;
  std::vector<Place> ends_;
  double window_load_ = 0;
  std::size_t levels_ = 1;
  std::size_t words_ = 0;
  std::shared_ptr<std::uint64_t> bitmaps_;  ///< The last is empty.
  Lists<EventId> firsts_;
  Lists<Repeat> repeats_;
};

}  // namespace portent
