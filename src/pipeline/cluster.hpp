#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/mine_job.hpp"
#include "pipeline/run.hpp"

// The tasks of a job that is spread over many processes. Each leaves its result in a folder that all can see, whole or
// not at all, so a scheduler may run a task again. The results add up to exactly those of one process.
namespace portent {

/// Extraction, a partition at a time. All surveys come first, since a name is linked by what the whole archive says.
struct SpreadExtraction {
  std::vector<std::string> inputs;
  Options options;
  std::filesystem::path scratch;
  bool for_study = false;  ///< Then `--from`, `--to` and stray dates apply.

  /// Comes first, once: splits the inputs into files and stretches of large Parquet files, and returns their number.
  std::size_t plan() const;
  /// Notes the partition's names and days. False if it holds events, which need no extraction.
  bool survey(std::size_t partition, Progress& progress) const;
  void extract(std::size_t partition, Progress& progress) const;

  Extracted summary() const;
  void join(FrameSink& sink, Progress& progress) const;
  void add_to(Run& run, Progress& progress) const;
};

void mine_share(const MineJob& job, Share share, const std::filesystem::path& scratch, Progress& progress);
void join_shares(const MineJob& job, std::size_t shares, const std::filesystem::path& scratch, FrameSink& sink,
                 Progress& progress);

void mine_study_share(const Study& prepared, Share share, const std::filesystem::path& scratch, Progress& progress);
Mined join_study_shares(std::size_t shares, const std::filesystem::path& scratch);

}  // namespace portent
