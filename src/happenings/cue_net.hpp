#pragma once

#include <array>
#include <span>

#include "happenings/word_space.hpp"

namespace portent {

/// What a CueNet is told: facts about one case, each a name and some small numbers, hashed.
class Cues {
 public:
  struct Name {
    consteval Name(const char* text) : hash(word_hash(text)) {}
    std::uint32_t hash;
  };

  void add(Name name, auto... values) {
    std::uint64_t hash = name.hash;
    ((hash = (hash ^ hash >> 29 ^ static_cast<std::uint64_t>(values)) * 0x9e3779b97f4a7c15 + 1), ...);
    if (count_ < hashes_.size()) hashes_[count_++] = hash * 0xbf58476d1ce4e5b9 >> 32;
  }
  std::span<const std::uint32_t> hashes() const { return std::span(hashes_).first(count_); }

 private:
  std::array<std::uint32_t, 512> hashes_;
  std::size_t count_ = 0;
};

/// A network with one hidden layer, which adds up a row of weights for each cue that it has learnt.
/// training/happenings/cue_net.py writes its file.
class CueNet {
 public:
  static constexpr std::size_t kOutcomes = 2;

  explicit CueNet(std::string_view file);
  /// The chance of each outcome. What is left of 1 is the chance of neither.
  std::array<float, kOutcomes> chances(const Cues& cues) const;

 private:
  /// The first units add straight to the outcomes' log-odds, and the others are rectified.
  static constexpr std::size_t kWidth = CueRow{}.size();
  /// The table of sum_rows() and the rows follow it.
  struct alignas(64) Header {
    std::uint32_t slots;
    float step;  ///< Of a row's values.
    std::array<float, kWidth> bias;
    std::array<std::array<float, kWidth>, kOutcomes> output;
  };

  const Header* header_;
  std::span<const std::uint32_t> table_;
  const CueRow* rows_;
};

/// The step of `value` among ascending edges, for a cue.
inline int level(double value, std::initializer_list<double> edges) {
  int passed = 0;
  for (const double edge : edges) passed += value >= edge;
  return passed;
}

}  // namespace portent
