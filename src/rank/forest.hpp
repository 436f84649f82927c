#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "rank/features.hpp"

namespace portent {

/// Grades, and so the scores that are learnt from them, run from 0 to this.
constexpr int kTopGrade = 4;

inline bool is_grade(double number) { return number >= 0 && number <= kTopGrade && number == std::floor(number); }

/// Regression trees, ready to serve: an episode's score is the sum of the leaves that it reaches.
struct Forest {
  struct Node {
    float value;  ///< The tree's mean for the examples that come here.
    float threshold = 0;
    std::uint32_t feature = 0;
    std::uint32_t children = 0;  ///< The child for values up to the threshold; the other is next. 0 in a leaf.
  };
  std::vector<std::uint32_t> roots;
  std::vector<Node> nodes;  ///< Each before its children.

  double score(const Features& features) const;
  /// How far the splits on each feature moved the score. With baseline(), they add up to it.
  Features contributions(const Features& features) const;
  /// The score before any split.
  double baseline() const;
  /// Takes in the trees of another forest, so that the score grows by `weight` times theirs.
  void add(const Forest& other, double weight);
};

/// The file names the features that it uses, so it outlives a change of their order.
std::string forest_bytes(const Forest& forest);
/// Throws, naming `origin`, where the bytes are no valid model.
Forest parse_forest(std::string_view bytes, const std::string& origin);
/// An empty path selects the built-in ranker.
Forest read_forest(const std::filesystem::path& path = {});

}  // namespace portent
