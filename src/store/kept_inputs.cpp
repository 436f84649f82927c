#include "store/kept_inputs.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <ranges>

#include "core/parallel.hpp"
#include "store/folder.hpp"
#include "store/series_option.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

using KeptFrames = std::shared_ptr<const std::vector<Frame>>;

KeptFrames read_in_parts(const fs::path& path, std::size_t rows) {
  constexpr std::size_t kRowsPerPart = 1 << 15;
  const ParquetFile file(path);
  if (file.rows() < rows) throw Error(path.string() + ": the file is damaged. Run the study again.");
  auto frames = std::make_shared<std::vector<Frame>>((rows + kRowsPerPart - 1) / kRowsPerPart);
  parallel_each(frames->size(), [&](std::size_t part) {
    (*frames)[part] = file.read(part * kRowsPerPart, std::min(rows, (part + 1) * kRowsPerPart));
  });
  return frames;
}

Records records_of_frames(const KeptFrames& frames, bool dated) {
  Records records{.dated = dated, .memory = {frames}};
  for (const Frame& frame : *frames) {
    for (const auto& [name, cells] :
         {std::pair("text", &records.text), std::pair("source", &records.source), std::pair("link", &records.link)}) {
      const auto& column = frame.get<Strings>(name);
      for (std::size_t row = 0; row < column.size(); ++row) cells->push_back(column[row]);
    }
    const auto& weights = frame.get<Reals>("weight");
    records.weight.insert(records.weight.end(), weights.begin(), weights.end());
    for (std::size_t row = 0; row < weights.size(); ++row) records.time.push_back(time_at(frame, row));
  }
  return records;
}

RecallReading recall_of_study(const fs::path& folder, const Records& posts) {
  struct Known {
    std::vector<std::shared_ptr<const void>> texts;
    KeptFrames readings;
    absl::flat_hash_map<std::string_view, std::string_view> by_text;
  };
  const auto known = std::make_shared<Known>(posts.memory, read_in_parts(folder / study_file::kReadings, posts.size()));
  known->by_text.reserve(posts.size());
  std::size_t post = 0;
  for (const Frame& frame : *known->readings) {
    const auto& readings = frame.get<Strings>("reading");
    for (std::size_t row = 0; row < readings.size(); ++row) known->by_text.emplace(posts.text[post++], readings[row]);
  }
  return [known](std::string_view text) {
    const auto found = known->by_text.find(text);
    return found == known->by_text.end() ? std::string_view() : found->second;
  };
}

Records read_listed_events(const fs::path& path) {
  if (!fs::exists(path)) return {.are_events = true};
  const KeptFrames frames = read_in_parts(path, ParquetFile(path).rows());
  Records events = records_of_frames(frames, true);
  events.are_events = true;
  for (const Frame& frame : *frames) {
    const auto& names = frame.get<Strings>("event");
    for (std::size_t row = 0; row < names.size(); ++row) events.event.push_back(events.events.id({.verb = names[row]}));
  }
  return events;
}

/// The series are the last of a study's inputs, and are taken off them.
std::vector<NamedSeries> read_kept_series(const Study& study, std::vector<InputSummary>& inputs) {
  const std::vector<std::string>& specs = study.options().series;
  if (specs.empty()) return {};
  const fs::path path = study.folder() / study_file::kSeries;
  if (!fs::exists(path) || inputs.size() < specs.size())
    throw Error(path.string() + ": the file is missing. Run the study again.");
  const Frame frame = ParquetFile(path).read();
  const auto& names = frame.get<Strings>("series");
  const auto& values = frame.get<Reals>("value");
  const std::size_t first = inputs.size() - specs.size();
  std::vector<NamedSeries> all;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    NamedSeries& series = all.emplace_back(split_series(specs[i]).first, std::vector<SeriesPoint>(), inputs[first + i]);
    for (std::size_t row = 0; row < names.size(); ++row) {
      if (names[row] == series.name) series.points.push_back({time_at(frame, row), values[row]});
    }
  }
  inputs.resize(first);
  return all;
}

}  // namespace

void write_series(const fs::path& folder, std::span<const NamedSeries> series) {
  if (series.empty()) return;
  Strings names;
  std::vector<SeriesPoint> points;
  for (const NamedSeries& one : series) {
    for (std::size_t i = 0; i < one.points.size(); ++i) names.push_back(one.name);
    points.insert(points.end(), one.points.begin(), one.points.end());
  }
  Frame frame;
  frame.add("series", std::move(names));
  frame.add<Integers>("time", points, &SeriesPoint::time);
  frame.add<Reals>("value", points, &SeriesPoint::value);
  write_frame(folder / study_file::kSeries, std::move(frame));
}

std::string listed_name(const GivenEvent& event) {
  std::string name = absl::StrCat(event.subject, " ", event.verb, " ", event.object);
  absl::RemoveExtraAsciiWhitespace(&name);
  return name;
}

void write_listed_events(const fs::path& folder, const Records& events) {
  const auto rows = std::views::iota(std::size_t{0}, events.size());
  Frame frame;
  frame.add<Strings>("event", events.event, [&](EventId event) { return listed_name(events.events[event]); });
  frame.add("time", Instants{events.time});
  frame.add("weight", Reals(events.weight.begin(), events.weight.end()));
  for (const auto& [name, cells] :
       {std::pair("text", &events.text), std::pair("source", &events.source), std::pair("link", &events.link)})
    frame.add<Strings>(name, rows, [&](std::size_t row) { return cells->empty() ? "" : (*cells)[row]; });
  write_frame(folder / study_file::kListedEvents, std::move(frame));
}

KeptInputs read_kept_inputs(const Study& study, std::string_view feature) {
  study.posts().require_all(feature);
  const Manifest& manifest = study.manifest();
  KeptInputs kept{records_of_frames(read_in_parts(study.folder() / study_file::kPosts, manifest.intake.counts.posts),
                                    study.clock().dated()),
                  read_listed_events(study.folder() / study_file::kListedEvents)};
  kept.posts.inputs = manifest.intake.inputs;
  kept.posts.outside_period = manifest.intake.counts.outside_period;
  kept.series = read_kept_series(study, kept.posts.inputs);
  // Another release's tagger may read a text otherwise.
  if (manifest.portent_version == PORTENT_VERSION) kept.recall = recall_of_study(study.folder(), kept.posts);
  return kept;
}

}  // namespace portent
