#include "extract/network.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "extract/network.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace portent::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Sums = hn::RebindToSigned<Floats>;
using Pairs = hn::Repartition<std::int16_t, Sums>;
using Vector = hn::Vec<Floats>;

constexpr std::size_t kGates = 4 * kHidden;

/// out[row] = start + in[row] × matrix. The sums are integers, so their order cannot change them.
template <std::size_t Inputs, std::size_t Outputs>
void multiply(const Matrix<Inputs, Outputs>& matrix, const std::int16_t* in, std::size_t rows, const float* start,
              float* out) {
  constexpr std::size_t kLanes = hn::MaxLanes(Sums());
  constexpr std::size_t kVectors = std::gcd(Outputs / kLanes, 12);
  static_assert(Outputs % kLanes == 0);
  // Columns outermost: a block of weights stays in the nearest cache for all the rows.
  for (std::size_t column = 0; column < Outputs; column += kVectors * kLanes) {
    for (std::size_t row = 0; row < rows; ++row) {
      hn::Vec<Sums> sums[kVectors];
      HWY_UNROLL(12) for (auto& sum : sums) sum = hn::Zero(Sums());
      for (std::size_t k = 0; k < Inputs; k += 2) {
        std::int32_t pair = 0;
        std::memcpy(&pair, in + row * Inputs + k, sizeof pair);
        const auto inputs = hn::BitCast(Pairs(), hn::Set(Sums(), pair));
        const std::int16_t* block = matrix.data() + k * Outputs + 2 * column;
        HWY_UNROLL(12) for (std::size_t i = 0; i < kVectors; ++i) {
          sums[i] =
              hn::Add(sums[i], hn::WidenMulPairwiseAdd(Sums(), inputs, hn::LoadU(Pairs(), block + 2 * i * kLanes)));
        }
      }
      HWY_UNROLL(12) for (std::size_t i = 0; i < kVectors; ++i) {
        const std::size_t at = column + i * kLanes;
        const Vector unit = hn::Set(Floats(), 1.0F / (kOne * kOne));
        hn::StoreU(hn::MulAdd(hn::ConvertTo(Floats(), sums[i]), unit, hn::LoadU(Floats(), start + at)), Floats(),
                   out + row * Outputs + at);
      }
    }
  }
}

/// A Padé approximant, within 0.002 of tanh.
HWY_INLINE Vector squash(Vector x) {
  const auto all = [](float value) HWY_ATTR { return hn::Set(Floats(), value); };
  x = hn::Clamp(x, all(-3.64F), all(3.64F));
  const Vector square = hn::Mul(x, x);
  return hn::Div(hn::Mul(x, hn::MulAdd(hn::Add(square, all(105)), square, all(945))),
                 hn::MulAdd(hn::MulAdd(square, all(15), all(420)), square, all(945)));
}

HWY_INLINE Vector sigmoid(const float* at) {
  const Vector half = hn::Set(Floats(), 0.5F);
  return hn::MulAdd(squash(hn::Mul(hn::LoadU(Floats(), at), half)), half, half);
}

HWY_INLINE void update_cells(const float* gates, float* cells, std::int16_t* state) {
  const hn::Rebind<std::int16_t, Floats> shorts;
  for (std::size_t i = 0; i < kHidden; i += hn::Lanes(Floats())) {
    const Vector added = hn::Mul(sigmoid(gates + i), squash(hn::LoadU(Floats(), gates + 2 * kHidden + i)));
    hn::StoreU(hn::MulAdd(sigmoid(gates + kHidden + i), hn::LoadU(Floats(), cells + i), added), Floats(), cells + i);
  }
  for (std::size_t i = 0; i < kHidden; i += hn::Lanes(Floats())) {
    const Vector shown = hn::Mul(sigmoid(gates + 3 * kHidden + i), squash(hn::LoadU(Floats(), cells + i)));
    hn::StoreU(hn::DemoteTo(shorts, hn::NearestInt(hn::Mul(shown, hn::Set(Floats(), kOne)))), shorts, state + i);
  }
}

/// Writes each token's forward state, then its backward state.
template <std::size_t Inputs>
void run_layer(const std::array<Lstm<Inputs>, 2>& layer, const std::int16_t* in, std::size_t count, std::int16_t* out) {
  HWY_ALIGN float gates[kMaxPassage * kGates];
  for (std::size_t backward = 0; backward < 2; ++backward) {
    const Lstm<Inputs>& lstm = layer[backward];
    multiply<Inputs, kGates>(lstm.input, in, count, lstm.bias.data(), gates);
    HWY_ALIGN float cells[kHidden] = {};
    std::int16_t* state = nullptr;
    for (std::size_t step = 0; step < count; ++step) {
      const std::size_t token = backward ? count - 1 - step : step;
      float* own = gates + token * kGates;
      if (step > 0) multiply<kHidden, kGates>(lstm.recurrent, state, 1, own, own);
      state = out + (2 * token + backward) * kHidden;
      update_cells(own, cells, state);
    }
  }
}

void embed(const Weights& all, const Features& token, std::int16_t* out) {
  const hn::CappedTag<std::int16_t, 16> shorts;
  const hn::Rebind<std::int8_t, decltype(shorts)> bytes;
  const Weights::Embedding& word = all.words[find_word(token.word)];
  for (std::size_t i = 0; i < kEmbedding; i += hn::Lanes(shorts)) {
    const auto part = [&](const auto& row) HWY_ATTR { return hn::PromoteTo(shorts, hn::LoadU(bytes, &row[i])); };
    const auto sum = hn::Add(hn::Add(part(word), part(all.shapes[token.shape])),
                             hn::Add(part(all.affixes[token.suffix]), part(all.affixes[token.ending])));
    hn::StoreU(hn::Mul(sum, hn::Set(shorts, kOne / kEmbeddingOne)), shorts, out + i);
  }
}

}  // namespace

void score_tokens(std::span<const Features> passage, std::span<Scores> scores) {
  const Weights& all = weights();
  const std::size_t count = passage.size();
  HWY_ALIGN std::int16_t embeddings[kMaxPassage * kEmbedding];
  HWY_ALIGN std::int16_t lower[kMaxPassage * 2 * kHidden];
  HWY_ALIGN std::int16_t upper[kMaxPassage * 2 * kHidden];
  for (std::size_t i = 0; i < count; ++i) embed(all, passage[i], embeddings + i * kEmbedding);
  run_layer(all.lower, embeddings, count, lower);
  run_layer(all.upper, lower, count, upper);
  multiply<2 * kHidden, Weights::kOutputs>(all.output, upper, count, all.output_bias.data(),
                                           reinterpret_cast<float*>(scores.data()));
}

void score_links(std::span<const Scores> passage, std::size_t from, ArgumentLink link, std::span<float> odds) {
  const Weights& all = weights();
  const hn::CappedTag<float, 8> floats;
  for (std::size_t to = 0; to < passage.size(); ++to) {
    const int distance = std::clamp(static_cast<int>(to) - static_cast<int>(from), -kMaxDistance, kMaxDistance);
    auto sum = hn::Zero(floats);
    for (std::size_t i = 0; i < kPointerWidth; i += hn::Lanes(floats)) {
      const auto part = [&](const auto& row) HWY_ATTR { return hn::LoadU(floats, &row[i]); };
      const auto pair = hn::Add(hn::Add(part(passage[from].from), part(passage[to].to)),
                                part(all.distances[distance + kMaxDistance]));
      sum = hn::MulAdd(hn::ZeroIfNegative(pair), part(all.links[static_cast<std::size_t>(link)]), sum);
    }
    odds[to] = hn::ReduceSum(floats, sum);
  }
}

}  // namespace portent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace portent {

HWY_EXPORT(score_tokens);
HWY_EXPORT(score_links);

void score_tokens(std::span<const Features> passage, std::span<Scores> scores) {
  HWY_DYNAMIC_DISPATCH(score_tokens)(passage, scores);
}

void score_links(std::span<const Scores> passage, std::size_t from, ArgumentLink link, std::span<float> odds) {
  HWY_DYNAMIC_DISPATCH(score_links)(passage, from, link, odds);
}

}  // namespace portent
#endif
