#pragma once

#include "core/clock.hpp"
#include "core/progress.hpp"
#include "happenings/matcher.hpp"
#include "ontology/super_events.hpp"

namespace portent {

/// The events that the triples brought up, each counted again from its happenings. Those whose words would not say what
/// was counted are left out. The moves of `series` stay as they are.
Generalised recount(const Matchers& archive, const Clock& clock, std::span<const std::string> series, Generalised found,
                    Progress& progress);

}  // namespace portent
