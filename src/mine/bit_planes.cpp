#include "mine/bit_planes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mine/bit_planes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace portent::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint64_t, kBlockWords>;
using Bits = hn::Vec<Words>;

/// A carry-save adder: adds two bits to `sum`, and returns the carry.
HWY_INLINE Bits add_two(Bits& sum, Bits a, Bits b) {
  const Bits either = hn::Xor(a, b);
  const Bits carry = hn::OrAnd(hn::And(a, b), either, sum);
  sum = hn::Xor(sum, either);
  return carry;
}

/// Adds four or eight windows to the first `reached` planes. The first group starts them from zero.
template <std::size_t kWindows, bool kFirst>
HWY_INLINE void add_group(const WindowBits* windows, Planes planes, std::size_t reached) {
  const Words d;
  const std::size_t words = planes.words;
  // A copy, so that the compiler knows that storing counts does not move the pointers.
  std::array<WindowBits, kWindows> group;
  std::copy_n(windows, kWindows, group.begin());
  for (std::size_t word = 0; word < words; word += hn::Lanes(d)) {
    const auto window = [&](int i) HWY_ATTR {
      return hn::Or(hn::LoadU(d, group[i].early + word), hn::LoadU(d, group[i].late + word));
    };
    std::uint64_t* column = planes.bits + word;
    const auto plane = [&](std::size_t p) HWY_ATTR { return kFirst ? hn::Zero(d) : hn::LoadU(d, column + p * words); };
    Bits ones = plane(0);
    Bits twos = plane(1);
    Bits fours = plane(2);
    const auto add_four = [&](int i) HWY_ATTR {
      const Bits low = add_two(ones, window(i), window(i + 1));
      return add_two(twos, low, add_two(ones, window(i + 2), window(i + 3)));
    };
    const Bits low = add_four(0);
    Bits carry = add_two(fours, low, kWindows == 8 ? add_four(kWindows - 4) : hn::Zero(d));
    hn::StoreU(ones, d, column);
    hn::StoreU(twos, d, column + words);
    hn::StoreU(fours, d, column + 2 * words);
    for (std::size_t p = 3; p < reached; ++p) {
      const Bits before = plane(p);
      hn::StoreU(hn::Xor(before, carry), d, column + p * words);
      carry = hn::And(before, carry);
    }
  }
}

void count_windows(std::span<const WindowBits> windows, Planes planes) {
  std::size_t done = windows.size() % 8 == 0 ? 8 : 4;
  if (done == 8) {
    add_group<8, true>(windows.data(), planes, planes.count);
  } else {
    add_group<4, true>(windows.data(), planes, planes.count);
  }
  for (; done < windows.size(); done += 8) {
    // No count is past done + 8 yet, so higher planes cannot change.
    add_group<8, false>(&windows[done], planes, std::min<std::size_t>(planes.count, std::bit_width(done + 8)));
  }
}

Tally mark_counters(Planes planes, const std::uint32_t* least, std::uint64_t* marks) {
  const Words d;
  Bits episodes = hn::Zero(d);
  Bits support = hn::Zero(d);
  for (std::size_t word = 0; word < planes.words; word += hn::Lanes(d)) {
    const std::uint64_t needed = least[word / kBlockWords];
    const std::uint64_t* column = planes.bits + word;
    // From the lowest bit up, a higher bit overrules what the lower ones said.
    Bits enough = hn::Set(d, needed >> planes.count == 0 ? ~std::uint64_t{0} : 0);
    const Bits possible = enough;
    for (std::size_t plane = 0; plane < planes.count; ++plane) {
      const Bits bits = hn::LoadU(d, column + plane * planes.words);
      enough = (needed >> plane & 1) != 0 ? hn::And(enough, bits) : hn::Or(enough, bits);
    }
    enough = hn::And(enough, possible);
    hn::StoreU(enough, d, marks + word);
    if (hn::AllTrue(d, hn::Eq(enough, hn::Zero(d)))) continue;
    episodes = hn::Add(episodes, hn::PopulationCount(enough));
    for (std::size_t plane = 0; plane < planes.count; ++plane) {
      const Bits bits = hn::And(enough, hn::LoadU(d, column + plane * planes.words));
      support = hn::Add(support, hn::ShiftLeftSame(hn::PopulationCount(bits), static_cast<int>(plane)));
    }
  }
  return {hn::ReduceSum(d, episodes), hn::ReduceSum(d, support)};
}

std::size_t drain_counters(std::uint32_t* counters, std::size_t first_block, std::size_t end_block,
                           const std::uint32_t* least, std::uint32_t* positions, std::uint32_t* values) {
  const hn::CappedTag<std::uint32_t, 16> d;
  std::size_t found = 0;
  for (std::size_t block = first_block; block < end_block; ++block) {
    const auto needed = hn::Set(d, least[block]);
    for (std::size_t i = block * kBlockEvents; i < (block + 1) * kBlockEvents; i += hn::Lanes(d)) {
      const auto counts = hn::LoadU(d, counters + i);
      hn::StoreU(hn::Zero(d), d, counters + i);
      const auto enough = hn::Ge(counts, needed);
      if (hn::AllFalse(d, enough)) continue;
      hn::CompressStore(hn::Iota(d, static_cast<std::uint32_t>(i)), enough, d, positions + found);
      found += hn::CompressStore(counts, enough, d, values + found);
    }
  }
  return found;
}

}  // namespace portent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace portent {

HWY_EXPORT(count_windows);
HWY_EXPORT(mark_counters);
HWY_EXPORT(drain_counters);

void count_windows(std::span<const WindowBits> windows, Planes planes) {
  HWY_DYNAMIC_DISPATCH(count_windows)(windows, planes);
}

Tally mark_counters(Planes planes, const std::uint32_t* least, std::uint64_t* marks) {
  return HWY_DYNAMIC_DISPATCH(mark_counters)(planes, least, marks);
}

std::size_t drain_counters(std::uint32_t* counters, std::size_t first_block, std::size_t end_block,
                           const std::uint32_t* least, std::uint32_t* positions, std::uint32_t* values) {
  return HWY_DYNAMIC_DISPATCH(drain_counters)(counters, first_block, end_block, least, positions, values);
}

}  // namespace portent
#endif
