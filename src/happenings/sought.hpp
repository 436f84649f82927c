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
  /// Whether the slot is the country that the archive takes for granted.
  bool is_home(std::size_t i) const { return archive.home() != 0 && matchers[i]->place == archive.home(); }
  /// Whether the event is set there.
  bool is_at_home(std::size_t i) const { return slot(i).role == SlotRole::Setting && is_home(i); }
  /// The row of its verb, or else of its noun.
  std::uint32_t told() const { return rows[verb != kNone ? verb : 0]; }
  /// A slot's kind as a cue, or -1 for kNone.
  int kind_cue(std::size_t i) const { return i == kNone ? -1 : static_cast<int>(slot(i).kind); }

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
