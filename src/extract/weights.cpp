#include "extract/weights.hpp"

#include <stdexcept>

#include "core/embedded.hpp"

namespace portent {

const Weights& weights() {
  static const Weights& mapped = []() -> const Weights& {
    const std::string_view bytes = embedded("extract/tagger.bin");
    const auto* found = reinterpret_cast<const Weights*>(bytes.data());
    if (bytes.size() != sizeof(Weights) || found->version != kWeightsVersion) {
      throw std::logic_error("data/extract/tagger.bin does not have the layout of weights.hpp; train it again");
    }
    return *found;
  }();
  return mapped;
}

std::uint16_t find_word(std::uint32_t hash) {
  const Weights& all = weights();
  std::size_t slot = hash % kWordSlots;
  while (all.slot_hash[slot] != hash && all.slot_hash[slot] != 0) slot = (slot + 1) % kWordSlots;
  return all.slot_word[slot];
}

}  // namespace portent
