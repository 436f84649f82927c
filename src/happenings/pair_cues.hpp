#pragma once

#include <absl/container/inlined_vector.h>

#include <bitset>

#include "happenings/cue_net.hpp"
#include "happenings/reports.hpp"

namespace portent {

/// What sets one report of an event apart from another.
struct Particulars {
  Particulars(const Sought& sought, const Report& report);

  struct Word {
    TextId text;
    std::uint8_t rarity;
    enum Kind : std::uint8_t { Common, Name, Place, Country, Number } kind;
  };
  absl::InlinedVector<Word, 16> words;   ///< Those that are not the event's own, each once, by text.
  std::array<TermId, 2> participants{};  ///< Who or what is the subject and the object, where the event leaves it open.
  std::bitset<256> sketch;               ///< Of the words, to tell quickly which reports are worth comparing.
  const Report* report;
};

/// Whether they name other people as its participants, or other countries as its place. No likeness outweighs that.
bool are_at_odds(const Sought& sought, const Particulars& a, const Particulars& b);

/// All that tells whether two reports are of one happening. `days_near` is on how many days around them the event is
/// in the news: the more, the likelier that each day has its own.
Cues pair_cues(const Sought& sought, const Particulars& earlier, const Particulars& later, int days_near);

}  // namespace portent
