#pragma once

#include "query/instance.hpp"
#include "store/study.hpp"

namespace portent {

/// Applies those of the edits that are of this event, and lists them in it. Returns whether there were any.
bool apply_edits(const Study& study, std::span<const Edit> edits, CountedEvent& event);

/// A date as a user types it, read as the study's input was. Nothing if it is none.
std::optional<Seconds> typed_time(const Study& study, std::string_view text);

}  // namespace portent
