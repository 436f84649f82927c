#include "happenings/cue_net.hpp"

#include <algorithm>
#include <cmath>

#include "core/embedded.hpp"

namespace portent {

CueNet::CueNet(std::string_view file)
    : header_(reinterpret_cast<const Header*>(embedded(file).data())),
      table_(reinterpret_cast<const std::uint32_t*>(header_ + 1), header_->slots),
      rows_(reinterpret_cast<const CueRow*>(table_.data() + table_.size())) {}

std::array<float, CueNet::kOutcomes> CueNet::chances(const Cues& cues) const {
  const CueRow sum = sum_rows(cues.hashes(), table_, rows_);
  std::array<float, kWidth> units;
  for (std::size_t i = 0; i < kWidth; ++i) units[i] = sum[i] * header_->step + header_->bias[i];
  std::array<float, kOutcomes> odds;
  float total = 1;
  for (std::size_t outcome = 0; outcome < kOutcomes; ++outcome) {
    float log_odds = units[outcome];
    for (std::size_t i = kOutcomes; i < kWidth; ++i) log_odds += std::max(0.0F, units[i]) * header_->output[outcome][i];
    total += odds[outcome] = std::exp(std::min(log_odds, 30.0F));
  }
  for (float& chance : odds) chance /= total;
  return odds;
}

}  // namespace portent
