#pragma once

#include "ingest/series.hpp"
#include "store/study.hpp"

// What a study keeps of its inputs, so that it can be made again without them.
namespace portent {

/// With its times as the file gave them.
struct NamedSeries {
  std::string name;
  std::vector<SeriesPoint> points;
  InputSummary summary;
};

/// All that a run reads.
struct KeptInputs {
  Records posts;  ///< Its `inputs` also cover the listed events.
  Records listed_events;
  std::vector<NamedSeries> series;
  RecallReading recall;
};

void write_series(const std::filesystem::path& folder, std::span<const NamedSeries> series);
/// The tables of dated events that were given beside the posts.
void write_listed_events(const std::filesystem::path& folder, const Records& events);

/// The name that a listed event is counted under.
std::string listed_name(const GivenEvent& event);

/// `feature` names what needs them, for the message to a study that lacks some.
KeptInputs read_kept_inputs(const Study& study, std::string_view feature);

}  // namespace portent
