#pragma once

#include "happenings/description.hpp"
#include "happenings/happening.hpp"
#include "store/edits.hpp"
#include "store/mentions.hpp"

namespace portent {

/// One time that an event happened, or nearly counted, whether it was read in the posts or given.
struct Instance {
  Tick tick;
  std::optional<Seconds> time;  ///< Where more is known than the tick.
  std::vector<PostId> posts;    ///< The lead first.
  float weight = 1;
  float confidence = 1;
  std::array<TermId, 2> participants{};
  Standing standing = Standing::Counted;
  StoryMark mark = 0;
  std::string text;  ///< Stands for the post of one that the study does not hold.

  bool counts() const { return standing == Standing::Counted; }
};

/// What a user's words come to in one study.
struct CountedEvent {
  History history;  ///< Of the instances that count.
  std::string words;
  std::vector<Instance> instances;        ///< In time order.
  std::vector<Description> descriptions;  ///< What was looked for in the posts. None for an event that was given.
  std::vector<Tick> open;                 ///< For a series, the ticks with a value.
  std::string series;                     ///< Its name.
  std::vector<Edit> edits;                ///< Those that bear on it.

  std::string name() const { return event_name(history.event); }
};

}  // namespace portent
