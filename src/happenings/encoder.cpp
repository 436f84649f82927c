#include "happenings/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/embedded.hpp"
#include "happenings/encoder_layout.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "happenings/encoder.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h.
#include <hwy/aligned_allocator.h>
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace portent::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace encoder;

using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
constexpr Floats kFloats;
/// The tokens whose sums stay in registers, four vectors each.
constexpr std::size_t kTile = HWY_MAX_BYTES >= 64 ? 6 : 2;

/// Rows of activations, with room for a whole last tile.
template <class T>
class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t width) : width_(width), cells_((rows + kTile) * width) {}
  T* operator[](std::size_t row) { return cells_.data() + row * width_; }

 private:
  std::size_t width_;
  hwy::AlignedVector<T> cells_;
};

/// A row's values are `least + step * byte`.
struct Range {
  float least = 0;
  float step = 0;
};

Range quantise(const float* row, std::size_t width, std::uint8_t* bytes) {
  auto least = hn::Load(kFloats, row), most = least;
  for (std::size_t i = 0; i < width; i += hn::Lanes(kFloats))
    least = hn::Min(least, hn::Load(kFloats, row + i)), most = hn::Max(most, hn::Load(kFloats, row + i));
  least = hn::MinOfLanes(kFloats, least);
  const Range range{hn::GetLane(least), (hn::ReduceMax(kFloats, most) - hn::GetLane(least)) / 255 + 1e-12F};
  const hn::Rebind<std::uint8_t, Floats> narrow;
  for (std::size_t i = 0; i < width; i += hn::Lanes(kFloats)) {
    const auto steps = hn::Mul(hn::Sub(hn::Load(kFloats, row + i), least), hn::Set(kFloats, 1 / range.step));
    hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(steps)), narrow, bytes + i);
  }
  return range;
}

void normalise(const Norm& norm, float* row) {
  auto sum = hn::Zero(kFloats), squares = sum;
  for (std::size_t i = 0; i < kWidth; i += hn::Lanes(kFloats)) {
    const auto value = hn::Load(kFloats, row + i);
    sum = hn::Add(sum, value), squares = hn::MulAdd(value, value, squares);
  }
  const float mean = hn::ReduceSum(kFloats, sum) / kWidth;
  const auto scale = hn::Set(kFloats, 1 / std::sqrt(hn::ReduceSum(kFloats, squares) / kWidth - mean * mean + 1e-12F));
  for (std::size_t i = 0; i < kWidth; i += hn::Lanes(kFloats)) {
    const auto value = hn::Mul(hn::Sub(hn::Load(kFloats, row + i), hn::Set(kFloats, mean)), scale);
    hn::Store(hn::MulAdd(value, hn::LoadU(kFloats, &norm.gains[i]), hn::LoadU(kFloats, &norm.biases[i])), kFloats,
              row + i);
  }
}

/// A tile of rows times four vectors of outputs.
template <std::size_t In>
HWY_INLINE void sum_products(const std::uint8_t* inputs, const std::int8_t* weights, std::int32_t* stored) {
  const Ints ints;
  const hn::Repartition<std::int8_t, Ints> signed_bytes;
  const hn::Repartition<std::uint8_t, Ints> unsigned_bytes;
  // Kept as Highway's vectors, whose lanes GCC takes for 64 bits, each sum would be stored and copied at every step.
  using Sum [[gnu::vector_size(sizeof(hn::Vec<Ints>))]] = std::int32_t;
  Sum sums[kTile * 4];
  HWY_UNROLL(24) for (Sum& sum : sums) sum = Sum{};
  for (std::size_t input = 0; input < In; input += 4, weights += 4 * kPanel) {
    HWY_UNROLL(24) for (std::size_t i = 0; i < kTile * 4; ++i) {
      std::int32_t four;
      hwy::CopyBytes<4>(inputs + i / 4 * kInnerWidth + input, &four);
      const auto factors = hn::LoadU(signed_bytes, weights + i % 4 * hn::Lanes(signed_bytes));
      const auto sum = hn::SumOfMulQuadAccumulate(ints, hn::BitCast(unsigned_bytes, hn::Set(ints, four)), factors,
                                                  __builtin_bit_cast(hn::Vec<Ints>, sums[i]));
      sums[i] = __builtin_bit_cast(Sum, sum);
    }
  }
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < kTile * 4; ++i) hwy::CopyBytes<sizeof(Sum)>(&sums[i], stored + i * hn::Lanes(ints));
}

/// What becomes of a dense layer's outputs.
enum class Finish { Store, Add, Gelu };

class Batch {
 public:
  Batch(const EncoderWeights& weights, std::span<const Passage> passages, std::size_t tokens)
      : weights_(weights),
        passages_(passages),
        rows_(tokens),
        state_(tokens, kWidth),
        attended_(tokens, kWidth),
        wide_(tokens, kInnerWidth),
        bytes_(tokens, kInnerWidth),
        ranges_(tokens + kTile) {}

  std::vector<ReportOdds> encode() {
    embed();
    for (const Layer& layer : weights_.layers) {
      multiply<Finish::Store>(layer.queries_keys_values, state_, wide_);
      &layer == &weights_.layers.back() ? attend_from_first_tokens() : attend_from_all();
      multiply<Finish::Add>(layer.mix, attended_, state_);
      for (std::size_t row = 0; row < rows_; ++row) normalise(layer.after_attention, state_[row]);
      multiply<Finish::Gelu>(layer.widen, state_, wide_);
      multiply<Finish::Add>(layer.narrow, wide_, state_);
      for (std::size_t row = 0; row < rows_; ++row) normalise(layer.after_narrowing, state_[row]);
    }
    std::vector<ReportOdds> odds(rows_, weights_.outcome_biases);
    for (std::size_t row = 0; row < rows_; ++row) {
      for (const std::size_t i : {0, 1})
        odds[row][i] += std::inner_product(state_[row], state_[row] + kWidth, weights_.outcomes[i].begin(), 0.0F);
    }
    return odds;
  }

 private:
  void embed() {
    const auto* pieces = reinterpret_cast<const PieceVector*>(&weights_ + 1);
    const hn::Rebind<std::int8_t, Floats> narrow;
    std::size_t row = 0;
    for (const Passage& passage : passages_) {
      for (std::size_t position = 0; position < passage.size(); ++position, ++row) {
        const PieceVector& piece = pieces[passage[position].piece];
        for (std::size_t i = 0; i < kWidth; i += hn::Lanes(kFloats)) {
          auto sum = hn::MulAdd(hn::ConvertTo(kFloats, hn::PromoteTo(Ints(), hn::LoadU(narrow, &piece.values[i]))),
                                hn::Set(kFloats, piece.step), hn::LoadU(kFloats, &weights_.positions[position][i]));
          for (const std::uint8_t mark : passage[position].marks)
            sum = hn::Add(sum, hn::LoadU(kFloats, &weights_.marks[mark][i]));
          hn::Store(sum, kFloats, state_[row] + i);
        }
        normalise(weights_.after_embedding, state_[row]);
      }
    }
  }

  template <Finish How, std::size_t In, std::size_t Out>
  void multiply(const Dense<In, Out>& dense, Matrix<float>& inputs, Matrix<float>& outputs) {
    for (std::size_t row = 0; row < rows_; ++row) ranges_[row] = quantise(inputs[row], In, bytes_[row]);
    for (std::size_t output = 0; output < Out; output += 4 * hn::Lanes(kFloats)) {
      for (std::size_t row = 0; row < rows_; row += kTile) multiply_tile<How>(dense, row, output, outputs);
    }
  }

  template <Finish How, std::size_t In, std::size_t Out>
  void multiply_tile(const Dense<In, Out>& dense, std::size_t first_row, std::size_t output, Matrix<float>& outputs) {
    const Ints ints;
    const std::size_t lanes = hn::Lanes(ints);
    HWY_ALIGN std::int32_t stored[kTile * 4 * hn::MaxLanes(ints)];
    sum_products<In>(bytes_[first_row], &dense.weights[output / kPanel * kPanel * In + output % kPanel * 4], stored);
    for (std::size_t i = 0; i < kTile * 4; ++i) {
      const std::size_t row = first_row + i / 4, at = output + i % 4 * lanes;
      const auto step = hn::Mul(hn::LoadU(kFloats, &dense.steps[at]), hn::Set(kFloats, ranges_[row].step));
      const auto base = hn::MulAdd(hn::LoadU(kFloats, &dense.sums[at]), hn::Set(kFloats, ranges_[row].least),
                                   hn::LoadU(kFloats, &dense.biases[at]));
      auto value = hn::MulAdd(hn::ConvertTo(kFloats, hn::Load(ints, stored + i * lanes)), step, base);
      if constexpr (How == Finish::Add) value = hn::Add(value, hn::Load(kFloats, outputs[row] + at));
      if constexpr (How == Finish::Gelu) value = gelu(value);
      hn::Store(value, kFloats, outputs[row] + at);
    }
  }

  /// In its usual approximation by tanh, written as a sigmoid.
  static HWY_INLINE hn::Vec<Floats> gelu(hn::Vec<Floats> x) {
    const auto slope = hn::MulAdd(hn::Mul(x, x), hn::Set(kFloats, -0.0713548F), hn::Set(kFloats, -1.5957691F));
    return hn::Div(x, hn::Add(hn::Set(kFloats, 1), bounded_exp(hn::Mul(x, slope))));
  }

  /// Never so small that it is subnormal, which is slow.
  static HWY_INLINE hn::Vec<Floats> bounded_exp(hn::Vec<Floats> x) {
    return hn::Exp(kFloats, hn::Clamp(x, hn::Set(kFloats, -30), hn::Set(kFloats, 30)));
  }

  void attend_from_all() {
    std::size_t first = 0;
    for (const Passage& passage : passages_) {
      attend(first, passage.size(), passage.size(), first);
      first += passage.size();
    }
  }

  /// Only a passage's first token is read at the end, so the others are dropped here.
  void attend_from_first_tokens() {
    std::size_t first = 0;
    for (rows_ = 0; rows_ < passages_.size(); first += passages_[rows_++].size()) {
      attend(first, passages_[rows_].size(), 1, rows_);
      if (first != rows_) std::copy_n(state_[first], kWidth, state_[rows_]);
    }
  }

  void attend(std::size_t first, std::size_t tokens, std::size_t queries, std::size_t first_output) {
    const std::size_t lanes = hn::Lanes(kFloats);
    HWY_ALIGN float keys[kHeadWidth][kMostTokens] = {};
    HWY_ALIGN float scores[kMostTokens];
    for (std::size_t head = 0; head < kWidth; head += kHeadWidth) {
      for (std::size_t token = 0; token < tokens; ++token) {
        for (std::size_t i = 0; i < kHeadWidth; ++i) keys[i][token] = wide_[first + token][kWidth + head + i];
      }
      for (std::size_t query = 0; query < queries; ++query) {
        const float* asked = wide_[first + query] + head;
        const auto lowest = hn::Set(kFloats, -1e9F);
        auto most = lowest;
        for (std::size_t token = 0; token < tokens; token += lanes) {
          auto even = hn::Zero(kFloats), odd = even;
          HWY_UNROLL(16) for (std::size_t i = 0; i < kHeadWidth; i += 2) {
            even = hn::MulAdd(hn::Set(kFloats, asked[i]), hn::Load(kFloats, &keys[i][token]), even);
            odd = hn::MulAdd(hn::Set(kFloats, asked[i + 1]), hn::Load(kFloats, &keys[i + 1][token]), odd);
          }
          const auto score = hn::IfThenElse(hn::FirstN(kFloats, tokens - token), hn::Add(even, odd), lowest);
          most = hn::Max(most, score);
          hn::Store(score, kFloats, scores + token);
        }
        most = hn::MaxOfLanes(kFloats, most);
        auto total = hn::Zero(kFloats);
        for (std::size_t token = 0; token < tokens; token += lanes) {
          const auto share = bounded_exp(hn::Sub(hn::Load(kFloats, scores + token), most));
          total = hn::Add(total, share);
          hn::Store(share, kFloats, scores + token);
        }
        total = hn::SumOfLanes(kFloats, total);
        for (std::size_t i = head; i < head + kHeadWidth; i += 2 * lanes) {
          auto low = hn::Zero(kFloats), high = low;
          for (std::size_t token = 0; token < tokens; ++token) {
            const float* values = wide_[first + token] + 2 * kWidth + i;
            low = hn::MulAdd(hn::Set(kFloats, scores[token]), hn::Load(kFloats, values), low);
            high = hn::MulAdd(hn::Set(kFloats, scores[token]), hn::Load(kFloats, values + lanes), high);
          }
          hn::Store(hn::Div(low, total), kFloats, attended_[first_output + query] + i);
          hn::Store(hn::Div(high, total), kFloats, attended_[first_output + query] + i + lanes);
        }
      }
    }
  }

  const EncoderWeights& weights_;
  std::span<const Passage> passages_;
  std::size_t rows_;
  Matrix<float> state_;
  Matrix<float> attended_;
  Matrix<float> wide_;
  Matrix<std::uint8_t> bytes_;
  std::vector<Range> ranges_;
};

std::vector<ReportOdds> encode_batch(const EncoderWeights& weights, std::span<const Passage> passages) {
  std::size_t tokens = 0;
  for (const Passage& passage : passages) tokens += passage.size();
  return Batch(weights, passages, tokens).encode();
}

}  // namespace
}  // namespace portent::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace portent {

HWY_EXPORT(encode_batch);

std::vector<ReportOdds> encode(std::span<const Passage> passages) {
  static const auto* weights =
      reinterpret_cast<const encoder::EncoderWeights*>(embedded("happenings/reader.bin").data());
  return HWY_DYNAMIC_DISPATCH(encode_batch)(*weights, passages);
}

}  // namespace portent
#endif
