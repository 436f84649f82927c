#include "store/corpus_tables.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/parallel.hpp"
#include "store/event_columns.hpp"
#include "store/folder.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

constexpr std::size_t kEventsPerGroup = 1 << 12;

}  // namespace

void write_corpus(const std::filesystem::path& folder, const Knowledge& knowledge, const Corpus& corpus) {
  const Sequence& sequence = corpus.sequence;
  const auto ids = std::views::iota(EventId{0}, sequence.events());
  Frame events;
  events.add("event", sequence.names);
  events.add<Integers>("support", ids, [&](EventId event) { return sequence.support(event); });
  if (!corpus.certainties.empty()) events.add<Reals>("certainty", corpus.certainties, std::identity());
  add_event_columns(events, knowledge, sequence.events(), [&](std::size_t row) {
    const Event& event = corpus.events[row];
    return EventParts{event.subject, event.verb, event.object};
  });
  const auto sink = open_parquet_output(folder / study_file::kEvents, kEventsPerGroup);
  sink->write(std::move(events));
  sink->finish();

  Integers owners;
  for (const EventId event : ids) owners.resize(owners.size() + sequence.support(event), event);
  Frame occurrences;
  occurrences.add("event", std::move(owners));
  occurrences.add("tick", corpus.ticks);
  occurrences.add<Reals>("weight", corpus.weights, std::identity());
  occurrences.add<Integers>("story", corpus.marks, std::identity());
  write_frame(folder / study_file::kOccurrences, std::move(occurrences));
}

std::vector<Event> read_events(const ParquetFile& events, const Knowledge& knowledge) {
  std::vector<Event> all(events.rows());
  parallel_ranges(all.size(), kEventsPerGroup, [&](std::size_t first, std::size_t end) {
    const Frame rows = events.read(first, end);
    const EventColumns columns(rows, knowledge);
    for (std::size_t row = first; row < end; ++row) columns.read(row - first, all[row]);
  });
  return all;
}

Corpus read_corpus(const ParquetFile& events, const ParquetFile& occurrences, const Knowledge& knowledge) {
  Corpus corpus;
  Sequence& sequence = corpus.sequence;
  const Frame heads = events.read();
  if (std::ranges::count(heads.columns, "certainty", &Column::name) > 0)
    std::ranges::copy(heads.get<Reals>("certainty"), std::back_inserter(corpus.certainties));
  sequence.names = heads.get<Strings>("event");
  for (const std::int64_t support : heads.get<Integers>("support"))
    sequence.places.starts.push_back(sequence.places.starts.back() + support);
  corpus.events = read_events(events, knowledge);

  const std::size_t count = sequence.places.starts.back();
  corpus.ticks.resize(count);
  corpus.weights.resize(count);
  corpus.marks.resize(count);
  parallel_ranges(count, kLargeRowGroup, [&](std::size_t first, std::size_t end) {
    const Frame rows = occurrences.read(first, end, {"tick", "weight", "story"});
    std::ranges::copy(rows.get<Integers>("tick"), &corpus.ticks[first]);
    std::ranges::copy(rows.get<Reals>("weight"), &corpus.weights[first]);
    std::ranges::copy(rows.get<Integers>("story"), &corpus.marks[first]);
  });
  if (count == 0) return corpus;

  const auto [first, last] = std::ranges::minmax(corpus.ticks);
  refuse_long_span(first, last);
  std::vector<Place> place_of(last - first + 1);
  for (const Tick tick : corpus.ticks) place_of[tick - first] = 1;
  for (Tick tick = first; tick <= last; ++tick) {
    if (std::exchange(place_of[tick - first], static_cast<Place>(sequence.ticks.size())) != 0)
      sequence.ticks.push_back(tick);
  }
  sequence.places.values.resize(count);
  std::ranges::transform(corpus.ticks, sequence.places.values.begin(),
                         [&, origin = first](Tick tick) { return place_of[tick - origin]; });
  return corpus;
}

void write_volumes(const std::filesystem::path& folder, const std::vector<Volume>& volumes) {
  Frame frame;
  frame.add<Integers>("tick", volumes, &Volume::tick);
  frame.add<Integers>("mentions", volumes, &Volume::count);
  write_frame(folder / study_file::kVolumes, std::move(frame));
}

std::vector<Volume> read_volumes(const ParquetFile& file) {
  const Frame frame = file.read();
  const auto& ticks = frame.get<Integers>("tick");
  const auto& counts = frame.get<Integers>("mentions");
  std::vector<Volume> volumes;
  volumes.reserve(ticks.size());
  for (std::size_t row = 0; row < ticks.size(); ++row)
    volumes.push_back({ticks[row], static_cast<std::uint32_t>(counts[row])});
  return volumes;
}

}  // namespace portent
