#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/clock.hpp"
#include "happenings/happening.hpp"

namespace portent {

/// A name in a happening.
struct Appearance {
  TextId name;
  Tick tick;
  bool is_trial;  ///< Only the first name of a happening starts one.
};

/// Who took part in an event's happenings, and in which countries.
struct Cast {
  std::string event;
  std::vector<Appearance> participants;
  std::vector<Appearance> countries;
};

/// Empty for an event that has a name of its own, as its episodes need no matching.
Cast cast_of(const PostIndex& index, const Clock& clock, const Event& event, std::span<const Happening> happenings);

}  // namespace portent
