#pragma once

#include <filesystem>
#include <vector>

#include "rank/forest.hpp"
#include "tables/frame.hpp"

namespace portent {

void write_episodes(const std::filesystem::path& folder, Frame table);

/// The first `count` features of each row of a table of episodes.
std::vector<Features> read_features(const Frame& table, std::size_t count = kFeatureCount);

/// Replaces the scores of such a table with those that `ranker` gives for its features.
void score_again(Frame& table, const Forest& ranker);

}  // namespace portent
