#pragma once

#include "query/watch_score.hpp"

namespace portent {

/// The latest alerts as an Atom feed. An entry keeps its id, so a reader shows it once. It holds no paths.
std::string watch_feed(const Study& study, std::span<const WatchScore> scores);

/// To a file, which appears whole or not at all.
void write_watch_feed(const std::filesystem::path& path, const Study& study, std::span<const WatchScore> scores);

}  // namespace portent
