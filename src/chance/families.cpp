#include "chance/families.hpp"

#include <algorithm>
#include <numeric>

namespace portent {
namespace {

std::vector<double> stepped_up(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> q_values(order.size());
  double least = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const double share = static_cast<double>(rank) / static_cast<double>(order.size());
    q_values[order[rank - 1]] = least = std::min(least, p_values[order[rank - 1]] / share);
  }
  return q_values;
}

}  // namespace

std::vector<double> family_q_values(const Lists<double>& p_values) {
  std::vector<double> q_values;
  std::vector<double> best;
  for (std::size_t family = 0; family < p_values.size(); ++family) {
    const std::vector<double> within = stepped_up(p_values[family]);
    best.push_back(within.empty() ? 1 : std::ranges::min(within));
    q_values.insert(q_values.end(), within.begin(), within.end());
  }
  const std::vector<double> across = stepped_up(best);
  for (std::size_t family = 0; family < p_values.size(); ++family) {
    for (std::size_t i = p_values.starts[family]; i < p_values.starts[family + 1]; ++i)
      q_values[i] = std::min(1.0, q_values[i] / best[family] * across[family]);
  }
  return q_values;
}

}  // namespace portent
