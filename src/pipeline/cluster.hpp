#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/mine_job.hpp"
#include "pipeline/run.hpp"

// The tasks of a job that is spread over many processes. Each leaves its result in a folder that all can see, whole or
// not at all, so a scheduler may run a task again. The results add up to exactly those of one process.
namespace portent {

constexpr std::size_t kPartitionRows = 200'000;

/// Extraction, a partition at a time. All surveys come first, since a name is linked by what the whole archive says.
/// They alone run the tagger, and hand their readings on.
struct SpreadExtraction {
  std::vector<std::string> inputs;
  Options options;
  std::filesystem::path scratch;
  bool for_study = false;  ///< Then `--from` and `--to` apply.

  /// Comes first, once: splits the inputs into files and stretches of large Parquet files, and returns their number.
  std::size_t plan() const;
  /// Tags the partition's posts. False if it holds events, which need no extraction.
  bool survey(std::size_t partition, Progress& progress) const;

  /// For `portent extract`, each partition is then extracted, and the results joined.
  void extract(std::size_t partition, Progress& progress) const;
  void join(FrameSink& sink, Progress& progress) const;
  Intake summary() const;

  /// For a study, the run takes in all posts with their readings.
  void add_to(Run& run, Progress& progress) const;
};

void mine_share(const MineJob& job, Share share, const std::filesystem::path& scratch, Progress& progress);
void join_shares(const MineJob& job, std::size_t shares, const std::filesystem::path& scratch, FrameSink& sink,
                 Progress& progress);

/// Tells the workers where a prepared run lies.
void share_run(const Run& run, const std::filesystem::path& scratch);
SearchSpace load_shared_run(const std::filesystem::path& scratch);
void mine_study_share(const SearchSpace& space, Share share, const std::filesystem::path& scratch, Progress& progress);
Mined join_study_shares(std::size_t shares, const std::filesystem::path& scratch);

}  // namespace portent
