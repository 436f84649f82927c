#include "happenings/small_vectors.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "happenings/small_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace portent::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kWidth = sizeof(WordVector);
constexpr float kLength = 127;

float cosine_of(const WordVector& a, const WordVector& b) {
  const hn::CappedTag<std::int16_t, kWidth> shorts;
  const hn::Rebind<std::int8_t, decltype(shorts)> bytes;
  const hn::Repartition<std::int32_t, decltype(shorts)> sums;
  auto sum = hn::Zero(sums);
  for (std::size_t i = 0; i < kWidth; i += hn::Lanes(shorts)) {
    sum = hn::Add(sum, hn::WidenMulPairwiseAdd(sums, hn::PromoteTo(shorts, hn::LoadU(bytes, &a[i])),
                                               hn::PromoteTo(shorts, hn::LoadU(bytes, &b[i]))));
  }
  return static_cast<float>(hn::ReduceSum(sums, sum)) * (1 / (kLength * kLength));
}

WordVector blend_of(std::span<const WeightedVector> vectors) {
  const hn::CappedTag<std::int32_t, kWidth> ints;
  const hn::Rebind<std::int8_t, decltype(ints)> bytes;
  std::array<std::int32_t, kWidth> sums;
  auto squares = hn::Zero(ints);
  for (std::size_t i = 0; i < kWidth; i += hn::Lanes(ints)) {
    auto sum = hn::Zero(ints);
    for (const auto& [vector, weight] : vectors)
      sum = hn::MulAdd(hn::PromoteTo(ints, hn::LoadU(bytes, &(*vector)[i])), hn::Set(ints, weight), sum);
    // Thirty rare words would otherwise overflow the squares.
    sum = hn::ShiftRight<2>(sum);
    hn::StoreU(sum, ints, &sums[i]);
    squares = hn::MulAdd(sum, sum, squares);
  }
  const auto scale = static_cast<std::int32_t>(kLength * 65536 / std::sqrt(1.0 + hn::ReduceSum(ints, squares)));
  WordVector blended;
  for (std::size_t i = 0; i < kWidth; i += hn::Lanes(ints)) {
    const auto scaled = hn::MulAdd(hn::LoadU(ints, &sums[i]), hn::Set(ints, scale), hn::Set(ints, 1 << 15));
    hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<16>(scaled)), bytes, &blended[i]);
  }
  return blended;
}

CueRow sum_of_rows(std::span<const std::uint32_t> cues, std::span<const std::uint32_t> table, const CueRow* rows) {
  const hn::CappedTag<std::int16_t, CueRow{}.size()> shorts;
  CueRow sums;
  for (std::size_t i = 0; i < sums.size(); i += hn::Lanes(shorts)) {
    auto sum = hn::Zero(shorts);
    for (const std::uint32_t cue : cues) {
      const std::uint32_t slot = table[cue & (table.size() - 1)];
      const std::uint32_t is_same = (slot ^ cue) >> 16 == 0;
      sum = hn::SaturatedAdd(sum, hn::LoadU(shorts, &rows[slot & 0xffff & -is_same][i]));
    }
    hn::StoreU(sum, shorts, &sums[i]);
  }
  return sums;
}

}  // namespace
}  // namespace portent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace portent {

HWY_EXPORT(cosine_of);
HWY_EXPORT(blend_of);
HWY_EXPORT(sum_of_rows);

float cosine(const WordVector& a, const WordVector& b) { return HWY_DYNAMIC_DISPATCH(cosine_of)(a, b); }

WordVector blend(std::span<const WeightedVector> vectors) { return HWY_DYNAMIC_DISPATCH(blend_of)(vectors); }

CueRow sum_rows(std::span<const std::uint32_t> cues, std::span<const std::uint32_t> table, const CueRow* rows) {
  return HWY_DYNAMIC_DISPATCH(sum_of_rows)(cues, table, rows);
}

}  // namespace portent
#endif
