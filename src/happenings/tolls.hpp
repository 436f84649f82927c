#pragma once

#include "happenings/happening.hpp"
#include "happenings/reports.hpp"

namespace portent {

/// Adds to the counted happenings, which are in time order, the later posts that give their tolls. Such a post may not
/// even name the event, as in "Death toll in Nepal passes 5,000", so it is known by its place.
void add_later_tolls(const Sought& sought, std::span<const Report> reports, std::span<Happening> happenings);

}  // namespace portent
