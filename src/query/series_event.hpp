#pragma once

#include "query/claim.hpp"
#include "query/instance.hpp"
#include "store/study.hpp"

namespace portent {

/// "The Dow falls by 2%", where the user's or the study's series is called Dow. Its history has only the event.
/// Nothing if the words are about no series.
std::optional<CountedEvent> series_event(const Study& study, std::string_view words, const OwnData& own);

}  // namespace portent
