#pragma once

#include <vector>

#include "chance/direction.hpp"
#include "core/lists.hpp"

namespace portent {

struct OrderedPair {
  EventId antecedent;
  EventId consequent;
  Precedence precedence;
};

/// precedence() within `reach`, for every pair of two events with at least `least` bouts that have an order. That
/// number says nothing of which order, so leaving the others out biases no test. It is quick where the events seldom
/// meet, as when each name has a timeline of its own. `starts` and `ends` have each event's ticks as antecedent and as
/// consequent.
std::vector<OrderedPair> all_precedences(const Lists<Tick>& starts, const Lists<Tick>& ends, std::int64_t reach,
                                         std::uint32_t least);

}  // namespace portent
