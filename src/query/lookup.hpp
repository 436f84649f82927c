#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "happenings/description.hpp"
#include "store/study.hpp"

namespace portent {

/// What to look for when a user writes `text`. Nothing if that names no event.
std::optional<Description> describe_event(const Study& study, std::string_view text);

/// The event that a user means by "Argo|win|" or "Argo wins", if it ever occurs.
std::optional<History> find_event(const Study& study, std::string_view text);

/// The event that a user means by `text`. Throws, with the nearest known events as a hint, if it never occurs.
History look_up_event(const Study& study, std::string_view text);

[[noreturn]] void refuse_unknown_event(const Study& study, std::string_view text);

/// Whether the text is the sentence of a frequent event, or the name of one from a table.
bool is_stored_event(const Study& study, std::string_view text);

/// The event's number in the corpus, or that of a more specific one at the same ticks. Nothing if it is not frequent.
std::optional<EventId> corpus_id(const Study& study, const History& history);

/// What a user may have meant by a text that names no event. For hints: a guess is never taken unasked.
struct Suggestions {
  std::vector<History> mended;   ///< The events that it names once a slip in its spelling is mended.
  std::vector<EventId> nearest;  ///< The frequent events whose names are most like it.
};

Suggestions suggest_events(const Study& study, std::string_view text, std::size_t count);

}  // namespace portent
