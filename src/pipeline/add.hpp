#pragma once

#include "query/changes.hpp"
#include "store/option_table.hpp"

namespace portent {

/// What `portent add` did.
struct Addition {
  Study study;  ///< As it is now.
  std::vector<InputSummary> inputs;
  std::size_t new_posts = 0;
  std::size_t known_posts = 0;
  std::size_t reweighted = 0;  ///< Of the known.
  std::size_t new_listed_events = 0;
  bool is_remade = false;  ///< Otherwise nothing was new, and the study was left as it was.
  StudyChanges changes;
  std::vector<std::string> notices;
};

/// Whether `add` takes the option: those that say how a file is laid out, and the series.
bool is_option_of_add(const OptionSpec& spec);

/// `portent add`: makes the study that a run on all its posts and these would. Of `given`, only the options of add
/// count: any layout replaces the study's for this call, and a series joins the study's. Adds to one study take turns.
Addition add_to_study(const std::filesystem::path& folder, const std::vector<Source>& sources, const Options& given,
                      const RenderReport& render_report, Progress& progress);

}  // namespace portent
