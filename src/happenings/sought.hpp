#pragma once

#include "happenings/matcher.hpp"

namespace portent {

inline bool is_a_name(const EventSlot& slot) { return slot.kind == SlotKind::Name || slot.kind == SlotKind::Place; }

/// A description, ready to be looked for in one archive.
struct Sought {
  Sought(const Matchers& archive, const Description& description);

  /// The posts that may report it, ascending.
  std::vector<PostId> candidates() const;

  const EventSlot& slot(std::size_t i) const { return description.slots[i]; }
  std::size_t size() const { return matchers.size(); }
  /// Whether the slot is a place in the country that the archive takes for granted.
  bool is_at_home(std::size_t i) const;

  static constexpr std::size_t kNone = kMostSlots;

  const Matchers& archive;
  const Description& description;
  std::vector<std::shared_ptr<const Matcher>> matchers;  ///< For each slot, as are the rows.
  std::vector<std::uint32_t> rows;                       ///< Of the word that says most of it.
  std::size_t subject = kNone;
  std::size_t verb = kNone;
  std::size_t object = kNone;
  std::size_t event_noun = kNone;
  WordVector gist;
};

}  // namespace portent
