#pragma once

#include "query/claim.hpp"
#include "query/instance.hpp"
#include "store/study.hpp"

// From a user's words to an event's happenings, in every form that a question may name one, and with the user's edits.
namespace portent {

/// It may have no happening.
CountedEvent count_words(const Study& study, std::string_view text, const OwnData& own = {});

/// Throws Error, with the nearest headlines and events as a hint, unless it has one.
void require_happenings(const Study& study, std::string_view text, const CountedEvent& event);

/// Whether the text is a saved name, or an event just as the study or its input writes it.
bool is_event_name(const Study& study, std::string_view text);

/// The positions of the instances that count: by tick, and within one the best evidence first.
std::vector<std::uint32_t> counted_order(std::span<const Instance> instances);

}  // namespace portent
