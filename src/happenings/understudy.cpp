#include "happenings/understudy.hpp"

#include <algorithm>
#include <cmath>

namespace portent {
namespace {

constexpr int kEpochs = 8;
constexpr float kRate = 0.35F;
/// Keeps a trait of one lesson from explaining all of it.
constexpr float kFirstSquare = 0.5F;
/// Lessons come in order of their promise. Stepping by a prime mixes them.
constexpr std::size_t kStride = 7919;

}  // namespace

ReportChances chances_from(ReportOdds odds) {
  const float news = std::exp(std::min(odds[0], 30.0F)), follow_up = std::exp(std::min(odds[1], 30.0F));
  return {news / (1 + news + follow_up), follow_up / (1 + news + follow_up)};
}

Understudy::Understudy(std::span<const Lesson> lessons) {
  std::vector<ReportOdds> squares(weights_.size(), {kFirstSquare, kFirstSquare});
  for (std::size_t step = 0; step < kEpochs * lessons.size(); ++step) {
    const auto& [glance, answer] = lessons[step * kStride % lessons.size()];
    const ReportChances guessed = guess(glance);
    const auto adagrad = [&](std::size_t row, float value) {
      for (const std::size_t i : {0, 1}) {
        const float gradient = (guessed[i] - answer[i]) * value;
        weights_[row][i] -= kRate * gradient / std::sqrt(squares[row][i] += gradient * gradient);
      }
    };
    for (const std::uint32_t trait : glance.traits) adagrad(trait % kTraits, 1);
    for (std::size_t i = 0; i < glance.measures.size(); ++i) adagrad(kTraits + i, glance.measures[i]);
  }
}

ReportChances Understudy::guess(const Glance& glance) const {
  ReportOdds odds = glance.prior;
  for (const std::size_t i : {0, 1}) {
    for (const std::uint32_t trait : glance.traits) odds[i] += weights_[trait % kTraits][i];
    for (std::size_t j = 0; j < glance.measures.size(); ++j) odds[i] += weights_[kTraits + j][i] * glance.measures[j];
  }
  return chances_from(odds);
}

}  // namespace portent
