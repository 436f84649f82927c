#pragma once

#include "core/clock.hpp"
#include "happenings/happenings.hpp"
#include "store/happening_cache.hpp"
#include "store/mentions.hpp"
#include "store/study.hpp"

// The one place where an event's happenings become its occurrences, for a run and for every later question.

namespace portent {

/// An occurrence for each tick with a counted happening. Its posts are those happenings' leads, and then their others.
History history_of(const Matchers& archive, const Clock& clock, Event event, std::span<const Happening> happenings);

/// Otherwise the event is counted as it was given, as a row of a table or a move of a series.
bool has_happenings(const Study& study, const Event& event);

/// An event of the run keeps the count that its rows show, and any other is read closely.
Care care_for(const Study& study, const Description& description);

/// The study keeps those last asked for.
HappeningCache::Found happenings_in(const Study& study, const Description& description);

/// Nothing if it never occurs.
std::optional<History> count_event(const Study& study, const Description& description);

/// Whether the event is a move of one of these series, as `--series` gives them, or a name from a table of events.
bool is_counted_as_given(std::span<const std::string> series, const Event& event);

}  // namespace portent
