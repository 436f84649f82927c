#pragma once

#include <span>

#include "chance/calendar.hpp"
#include "chance/timing.hpp"

namespace portent {

/// Whether a third event accounts for a link, as a storm does for "flights stop → power fails". Among so many `rivals`,
/// it must come before most hits beyond luck, the link must fail without it, and the second event must follow it even
/// without the first. Returns the chance that it would precede so many hits, or nothing.
std::optional<double> explains_link(const Calendar& calendar, std::span<const TimedTrial> trials,
                                    std::span<const Tick> first, std::span<const Tick> second,
                                    std::span<const Tick> third, std::size_t rivals);

}  // namespace portent
