#include "learn/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "rank/forest.hpp"

namespace portent {
namespace {

double gain(int grade) { return std::exp2(grade) - 1; }

double dcg(std::span<const int> grades, std::size_t depth) {
  double sum = 0;
  for (std::size_t i = 0; i < std::min(depth, grades.size()); ++i) sum += gain(grades[i]) / std::log2(i + 2);
  return sum;
}

}  // namespace

double ndcg(std::span<const int> grades, std::size_t depth) {
  std::vector<int> ideal(grades.begin(), grades.end());
  std::ranges::sort(ideal, std::greater());
  const double best = dcg(ideal, depth);
  return best > 0 ? dcg(grades, depth) / best : 0;
}

double err(std::span<const int> grades, std::size_t depth) {
  double sum = 0;
  double still_reading = 1;
  for (std::size_t i = 0; i < std::min(depth, grades.size()); ++i) {
    const double stop = gain(grades[i]) / std::exp2(kTopGrade);
    sum += still_reading * stop / static_cast<double>(i + 1);
    still_reading *= 1 - stop;
  }
  return sum;
}

}  // namespace portent
