#pragma once

#include <filesystem>
#include <optional>

#include "store/folder.hpp"
#include "query/top.hpp"

namespace portent {

/// What the passes over all pairs find. Shares of the antecedents can be mined apart and added.
struct Mined {
  Search search;
  Shortlist shortlist;

  void add(const Mined& share);
};

Mined mine_study(const Study& study, Progress& progress, Share share = {});

/// `portent run`, in the steps that a cluster needs: add the inputs, prepare, mine, finish.
/// Until finish() ends, an earlier study in the same place is untouched.
class Run {
 public:
  Run(Options options, const std::filesystem::path& folder);

  /// Reads posts or events, all at once.
  void add(const std::vector<Source>& sources, Progress& progress);
  /// Or reads, one at a time, the tables that `portent extract` made of the posts in `sources`.
  void add_extracted(std::vector<std::string> sources, const std::vector<std::string>& files, Extracted summary,
                     Progress& progress);

  /// Stores the events. The result is a study that can be mined, but not yet queried.
  const Study& prepare(Progress& progress);
  Study finish(const Mined& mined, Progress& progress);

 private:
  ArchiveBuilder& builder(const Records& records);
  void set_time_of_day(const std::string& name, std::vector<SeriesPoint>& points);
  void add_series();
  void write_manifest(const Json& manifest) const;

  Options options_;
  InputOptions input_;
  Thresholds thresholds_;
  Knowledge knowledge_;
  std::filesystem::path folder_;
  DraftFolder draft_;
  Clock clock_;
  std::optional<ArchiveBuilder> builder_;
  std::vector<std::string> sources_;
  Extracted read_;
  std::vector<std::string> notices_;
  std::shared_ptr<const Corpus> corpus_;
  std::optional<Study> prepared_;
};

Study run_study(const std::vector<Source>& sources, const Options& options, const std::filesystem::path& folder,
                Progress& progress);

}  // namespace portent
