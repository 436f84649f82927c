#pragma once

#include <filesystem>
#include <optional>

#include "pipeline/all_pairs.hpp"
#include "pipeline/archive_builder.hpp"
#include "query/casts.hpp"
#include "store/folder.hpp"
#include "store/grades.hpp"
#include "store/kept_inputs.hpp"

namespace portent {

/// `portent run`, in the steps that a cluster needs: add the inputs, prepare, mine, finish.
/// Until finish() ends, an earlier study in the same place is untouched.
class Run {
 public:
  Run(Options settings, const std::filesystem::path& folder);
  /// Makes a study again, with its own copies of a knowledge base, corrections and a model.
  Run(const Study& earlier, Options settings);

  /// Reads posts, events or both, all at once. The tagger skips the texts that `recall` knows.
  void add(const std::vector<Source>& sources, Progress& progress, const RecallReading& recall = {});
  /// In place of that: what has been read already, and the names that it was given under.
  void add(KeptInputs inputs, std::vector<std::string> sources, Progress& progress);
  /// Stores the events, and returns what mining them needs.
  const SearchSpace& prepare(Progress& progress);
  Study finish(const Mined& mined, const RenderReport& render_report, Progress& progress);
  /// The same for a study that holds all that the earlier one did. Throws unless that is still the one made at `made`.
  Study finish_in_place_of(std::filesystem::file_time_type made, const Mined& mined, const RenderReport& render_report,
                           Progress& progress);
  /// In place of finishing: the study as it lies in the draft, for as long as the run lives.
  Study rank(const Mined& mined, const std::vector<Grade>& grades, Progress& progress);

  /// Where the study lies until it is finished.
  const std::filesystem::path& draft() const { return draft_.path(); }
  /// After add(), they name the tick.
  const Options& options() const { return manifest_.settings; }

 private:
  void start_archive(const Records& records);
  void add_posts(const Extraction& extraction, Progress& progress);
  void add_events(const Records& events);
  void add_events_beside(const Records& events);
  void set_time_of_day(const std::string& name, std::vector<SeriesPoint>& points);
  void add_series();
  void store_search(const Mined& mined);
  Study write_draft(const Mined& mined, const RenderReport& render_report, Progress& progress);

  Manifest manifest_;
  InputOptions input_;
  Thresholds thresholds_;
  Knowledge knowledge_;
  std::filesystem::path folder_;
  DraftFolder draft_;
  Clock clock_;
  std::optional<ArchiveBuilder> builder_;
  std::optional<std::vector<NamedSeries>> series_;  ///< Unless they have yet to be read.
  std::optional<SearchSpace> space_;
  std::vector<Cast> casts_;
};

/// Changes whenever the study is replaced.
std::filesystem::file_time_type made_at(const std::filesystem::path& study);

Study run_study(const std::vector<Source>& sources, const Options& options, const std::filesystem::path& folder,
                const RenderReport& render_report, Progress& progress);

}  // namespace portent
