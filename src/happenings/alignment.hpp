#pragma once

#include "happenings/sought.hpp"

namespace portent {

/// Which word of a post stands for each slot of a description.
struct Alignment {
  static constexpr std::uint8_t kNowhere = IndexedClause::kNowhere;

  PostId post;
  std::array<Match, kMostSlots> matches{};
  std::array<std::uint8_t, kMostSlots> words{};
  std::uint8_t trigger = 0;  ///< The word that tells the happening: its verb, or else its noun.
  std::uint8_t trigger_slot = 0;
  const IndexedClause* clause = nullptr;  ///< That the trigger is part of.
  bool is_stated = false;                 ///< That clause's canonical event is the described one, or one under it.

  std::bitset<256> taken;  ///< Those words.

  bool uses(std::size_t word) const { return word < kNowhere && taken[word]; }
};

Alignment align(const Sought& sought, PostId post);

}  // namespace portent
