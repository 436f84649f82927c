#pragma once

#include <cstdint>

#include "query/phrasing.hpp"

namespace portent {

/// The part that one participant has in each of a claim's events.
struct SameOne {
  enum class Part : std::uint8_t { Subject, Object, Country };
  Part in_first;
  Part in_second;
};

/// Puts the participant in place of the "it", "its" or "that company" of either event. Unless that is a name, which
/// needs no matching, returns its part in each.
std::optional<SameOne> take_same_one(Spoken& first, Spoken& second);

}  // namespace portent
