#include "store/episodes.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "store/folder.hpp"
#include "tables/parquet_file.hpp"

namespace portent {
namespace {

constexpr std::size_t kEpisodesPerGroup = 1 << 14;

}  // namespace

void write_episodes(const std::filesystem::path& folder, Frame table) {
  const auto sink = open_parquet_output(folder / study_file::kEpisodes, kEpisodesPerGroup);
  sink->write(std::move(table));
  sink->finish();
}

std::vector<Features> read_features(const Frame& table, std::size_t count) {
  std::vector<Features> rows(table.rows());
  for (std::size_t feature = 0; feature < count; ++feature) {
    const auto copy = [&](const auto& values) {
      for (std::size_t row = 0; row < rows.size(); ++row) rows[row][feature] = static_cast<double>(values[row]);
    };
    if (feature == kSupport || feature == kHits) {
      copy(table.get<Integers>(kFeatureNames[feature]));
    } else {
      copy(table.get<Reals>(kFeatureNames[feature]));
    }
  }
  return rows;
}

void score_again(Frame& table, const Forest& ranker) {
  const std::vector<Features> features = read_features(table);
  auto& scores = std::get<Reals>(std::ranges::find(table.columns, "score", &Column::name)->values);
  parallel_ranges(table.rows(), 1024, [&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) scores[row] = ranker.score(features[row]);
  });
}

}  // namespace portent
