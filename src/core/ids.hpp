#pragma once

#include <cstdint>

namespace portent {

using Seconds = std::int64_t;   ///< Since 1970-01-01 00:00 UTC.
using Tick = std::int64_t;      ///< A step of the sequence, such as a day.
using EventId = std::uint32_t;  ///< A position in a list of events.
using PostId = std::uint32_t;   ///< A position among the posts read.
using ClassId = std::uint16_t;  ///< A class of the ontology. 0 is its root, Thing.

/// An event at a tick. Its weight is the paper's bombshell.
struct Occurrence {
  Tick tick;
  EventId event;
  float weight;
};

}  // namespace portent
