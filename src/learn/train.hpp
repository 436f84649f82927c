#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "learn/train_examples.hpp"

namespace portent {

/// Adjusts the ranker that the study was run with to the study's grades, and stores it with the new scores and report.
/// With no grades, that undoes an earlier adjustment. Returns the study, opened anew.
Study retrain_study(const Study& study, const RenderReport& render_report, Progress& progress);

/// The study as that would rank it with these grades, with nothing stored. Nothing if none of them fits its events.
std::optional<Study> adjusted_to(const Study& study, std::span<const Grade> grades);

/// What `train`, `evaluate` and `export` take.
struct Training {
  std::vector<std::string> sources;  ///< As read_examples takes them.
  std::string study;                 ///< The study whose events a table of grades names.
  std::string preset = "default";
  bool fresh = false;    ///< Learn from these grades alone, rather than adjust the built-in ranker.
  std::string encoding;  ///< Of the files that are not UTF-8.

  /// All that is read.
  std::vector<std::string> inputs() const {
    std::vector<std::string> all = sources;
    all.emplace_back(study);
    return all;
  }
};

struct Trained {
  std::size_t grades;    ///< Those that were used.
  std::size_t left_out;  ///< Those for events that their study does not have.
};

/// `portent train`: writes a model for `--model`. With no `output`, the one source must be a study, which is retrained.
Trained train(const Training& training, const std::filesystem::path& output, const RenderReport& render_report,
              Progress& progress);

/// `portent evaluate`: a row for each kind of folds and set of features, with means and deviations over the folds.
Frame evaluate(const Training& training, Progress& progress);

/// `portent export`: a .csv, .parquet or .jsonl table, and otherwise RankLib's format. Returns the number of rows.
std::size_t export_examples(const Training& training, const std::filesystem::path& output);

}  // namespace portent
