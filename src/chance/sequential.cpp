#include "chance/sequential.hpp"

#include <algorithm>
#include <limits>

namespace portent {

void SequentialTest::add(bool is_hit, double chance) {
  ++odds_.trials;
  odds_.hits += is_hit;
  odds_.expected += chance;
  double gain = 0;
  for (std::size_t i = 0; i < kOddsRatios.size(); ++i) {
    log_gains_[i] += std::log((is_hit ? kOddsRatios[i] : 1) / (1 + chance * (kOddsRatios[i] - 1)));
    gain += std::exp(log_gains_[i]) / kOddsRatios.size();
  }
  odds_.p_value = std::min(odds_.p_value, std::max(1 / gain, std::numeric_limits<double>::min()));
}

}  // namespace portent
