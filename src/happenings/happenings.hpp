#pragma once

#include "core/zone.hpp"
#include "happenings/care.hpp"
#include "happenings/happening.hpp"
#include "happenings/matcher.hpp"

namespace portent {

/// The happenings of an event in time order, with those that fell short. `zone` says where days begin.
std::vector<Happening> find_happenings(const Matchers& archive, const Description& description, const Zone& zone,
                                       Care care);

}  // namespace portent
