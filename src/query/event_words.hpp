#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace portent {

constexpr std::string_view kSearchPrefix = "search:";
constexpr std::string_view kDatesPrefix = "dates:";

/// An event in a user's words, as simple ones: "Israel or the US strikes Iran" is two.
struct EventTerms {
  std::vector<std::string> any;     ///< Each like a short headline.
  std::vector<std::string> except;  ///< Happenings whose posts name one of these are left out.
};

/// Throws UsageError for a word that would change the event in a way that cannot be counted.
EventTerms event_terms(std::string_view text);

/// Whether the text is `subject|verb|object`, a search or a list of dates, and so not English.
bool is_coded_event(std::string_view text);

}  // namespace portent
