#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The vector loops of the row kernel. Counters are bit-sliced: plane p holds bit p of every event's count, so one
// instruction adds to hundreds of counters, and a row has as many planes as its greatest possible count needs.
namespace portent {

constexpr std::size_t kBlockWords = 8;
constexpr std::size_t kBlockEvents = 64 * kBlockWords;
constexpr std::size_t kWindowsAtOnce = 4;

struct Planes {
  std::uint64_t* bits;
  std::size_t words;  ///< In each plane: whole blocks.
  std::size_t count;  ///< At least 3.
};

/// The events of a window: those in either bitmap.
struct WindowBits {
  const std::uint64_t* early;
  const std::uint64_t* late;
};

struct Tally {
  std::uint64_t episodes = 0;
  std::uint64_t support = 0;

  Tally& operator+=(Tally other) { return *this = {episodes + other.episodes, support + other.support}; }
  bool operator==(const Tally&) const = default;
};

/// Sets each counter to the number of windows that hold its event. They come in multiples of kWindowsAtOnce, and not 0.
void count_windows(std::span<const WindowBits> windows, Planes planes);

/// Marks the counters that reach their block's `least`, and tallies them.
Tally mark_counters(Planes planes, const std::uint32_t* least, std::uint64_t* marks);

/// Writes the positions and values of the plain counters that reach their block's `least`, and zeroes all.
/// Returns how many. The outputs need room for a block more.
std::size_t drain_counters(std::uint32_t* counters, std::size_t first_block, std::size_t end_block,
                           const std::uint32_t* least, std::uint32_t* positions, std::uint32_t* values);

}  // namespace portent
