#pragma once

#include "core/clock.hpp"
#include "happenings/matcher.hpp"

namespace portent {

/// A stretch of ticks to look in, both ends included.
struct Lookout {
  Tick first;
  Tick last;
  TextId name = 0;  ///< If given, only posts with this name or country will do.
};

/// For each lookout, up to `count` posts that have most of any of these events' words, the nearest first. Rare words
/// count for more. For showing what the news held where it did not report the event.
std::vector<std::vector<PostId>> nearest_posts(const Matchers& archive, std::span<const Description> events,
                                               const Clock& clock, std::span<const Lookout> lookouts,
                                               std::size_t count);

}  // namespace portent
