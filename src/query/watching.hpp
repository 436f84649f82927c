#pragma once

#include "query/watch_score.hpp"

// `portent watch`.
namespace portent {

/// Saves a claim that `explain` can answer. One that is watched already keeps the day on which it was first named.
WatchScore watch_claim(const Study& study, const ClaimText& text, Progress& progress);

void remove_watch(const Study& study, std::int64_t number);

/// Of every watched claim, in the order in which they were named.
std::vector<WatchScore> watch_report(const Study& study, Progress& progress);

/// Only the new alerts, and the claims that have one.
std::vector<WatchScore> only_new(std::vector<WatchScore> scores);

/// Their alerts are no longer new. Call it once they have reached the user.
void mark_as_told(const Study& study, std::span<const WatchScore> scores);

}  // namespace portent
