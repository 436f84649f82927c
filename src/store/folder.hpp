#pragma once

#include <array>
#include <filesystem>
#include <memory>

#include "files/file_lock.hpp"
#include "files/output_file.hpp"

namespace portent {

/// The files of a study, as docs/study-format.md describes them.
namespace study_file {
constexpr const char* kManifest = "study.json";
constexpr const char* kPosts = "posts.parquet";
constexpr const char* kReadings = "readings.parquet";
constexpr const char* kIndex = "index.bin";
constexpr const char* kMentions = "mentions.parquet";
constexpr const char* kVerbs = "verbs.parquet";
constexpr const char* kEvents = "events.parquet";
constexpr const char* kOccurrences = "occurrences.parquet";
constexpr const char* kVolumes = "volumes.parquet";
constexpr const char* kCalibration = "calibration.parquet";
constexpr const char* kFindings = "findings.parquet";
constexpr const char* kEpisodes = "episodes.parquet";
constexpr const char* kLinks = "links.parquet";
constexpr const char* kKnowledge = "knowledge.kb";
constexpr const char* kCorrections = "corrections.csv";
constexpr const char* kModel = "model.forest";
constexpr const char* kAdjustedModel = "adjusted.forest";
constexpr const char* kGrades = "grades.sqlite";
constexpr const char* kEdits = "edits.json";
constexpr const char* kSeries = "series.parquet";
constexpr const char* kListedEvents = "listed_events.parquet";
constexpr const char* kWatches = "watches.json";
constexpr const char* kWatchScores = "watch_scores.json";
constexpr const char* kReport = "report.html";
constexpr std::array kAll{kManifest, kPosts,         kMentions,     kVerbs,    kEvents,      kOccurrences,
                          kVolumes,  kCalibration,   kFindings,     kEpisodes, kKnowledge,   kCorrections,
                          kModel,    kAdjustedModel, kGrades,       kReport,   kReadings,    kIndex,
                          kEdits,    kSeries,        kListedEvents, kWatches,  kWatchScores, kLinks};
}  // namespace study_file

/// While this lives, no run replaces the study.
FileLock hold_in_place(const std::filesystem::path& study);

/// Whether the path is one of the files that Portent keeps in a study.
bool is_study_file(const std::filesystem::path& path);

/// A study in the making: a hidden folder beside the real one, which takes its place in one step or is removed.
class DraftFolder {
 public:
  /// Throws if `target` is a file, or a folder that holds something other than a study.
  explicit DraftFolder(const std::filesystem::path& target);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  const std::filesystem::path& path() const { return draft_; }
  const std::filesystem::path& target() const { return target_; }
  /// Carries over the grades and whatever else the user keeps in the earlier study.
  /// With `keep_as`, a copy of that study stays under this path.
  void commit(const std::filesystem::path& keep_as = {});
  /// In place of that: each file replaces its namesake in the study, in one step. Call it under hold_in_place().
  void move_files_in() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::unique_ptr<FileLock> in_use_;
};

}  // namespace portent
