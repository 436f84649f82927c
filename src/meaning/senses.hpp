#pragma once

#include <string_view>
#include <vector>

#include "ontology/event.hpp"

// What a verb means with this subject and this object, once their names are linked.
namespace portent {

/// False for figures of speech, such as a court that "kills" a bill or a tax that "hits" profits.
bool is_literal(const Knowledge& knowledge, const Term& subject, std::string_view verb, const Term& object);

/// What else must have happened: whoever beats someone wins, and an earthquake that kills has struck.
std::vector<Event> implied_events(const Knowledge& knowledge, const Term& subject, std::string_view verb,
                                  const Term& object);

}  // namespace portent
