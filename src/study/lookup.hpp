#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/study.hpp"

namespace portent {

/// The event that a user means by `text`, if it ever occurs.
std::optional<History> find_event(const Study& study, std::string_view text);

/// The event that a user means by `text`. Throws, with the nearest known events as a hint, if it never occurs.
History look_up_event(const Study& study, std::string_view text);

/// The event's number in the corpus, or that of a more specific one at the same ticks. Nothing if it is not frequent.
std::optional<EventId> corpus_id(const Study& study, const History& history);

/// The positions of the `count` names that are most like `text`; of those equally like it, the earlier.
std::vector<EventId> nearest_names(const Strings& names, std::string_view text, std::size_t count);

}  // namespace portent
