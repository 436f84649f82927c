#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "happenings/passage.hpp"

namespace portent {

/// The chances that a post reports an event, and that it follows one up.
using ReportChances = std::array<float, 2>;

ReportChances chances_from(ReportOdds odds);

/// What an Understudy sees of a post.
struct Glance {
  ReportOdds prior;
  std::array<float, 4> measures;
  std::span<const std::uint32_t> traits;  ///< Hashes.
};

/// A logistic model that learns from the reader's answers on one event, and guesses them for the posts that are unread.
class Understudy {
 public:
  struct Lesson {
    Glance glance;
    ReportChances answer;
  };

  Understudy() = default;
  explicit Understudy(std::span<const Lesson> lessons);
  ReportChances guess(const Glance& glance) const;

 private:
  static constexpr std::size_t kTraits = 1 << 14;
  /// A row for each trait, and then for each measure.
  std::vector<ReportOdds> weights_ = std::vector<ReportOdds>(kTraits + Glance{}.measures.size());
};

}  // namespace portent
