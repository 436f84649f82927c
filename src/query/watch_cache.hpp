#pragma once

#include "query/watch_score.hpp"

namespace portent {

/// The scores of these watches. Counting a claim can take seconds, so the study stores each score, and counts again
/// only when the study, its edits or a file that the claim names has changed.
std::vector<WatchScore> current_scores(const Study& study, std::span<const Watch> watches, Progress& progress);

/// The files that a claim's words name as `dates:FILE`.
std::vector<std::string> dates_files(std::string_view claim);

}  // namespace portent
