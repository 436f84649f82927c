#pragma once

#include "query/watch_score.hpp"
#include "store/json.hpp"

namespace portent {

/// As `portent watch --json` has each claim.
Json watch_json(const WatchScore& score);
Json watches_json(std::span<const WatchScore> scores);

/// Throws Json::exception where a key is missing or of another type.
WatchScore watch_from_json(const Json& json);

}  // namespace portent
