#include "pipeline/cluster.hpp"

#include <absl/strings/str_cat.h>

#include <nlohmann/json.hpp>

namespace portent {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Skipped, where, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InputSummary, name, rows, columns, skipped)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExtractCounts, posts, posts_without_event, events, not_happened, not_tellable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extracted, inputs, counts, outside_period)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gate, min_hits, min_ratio)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, gate, shifts, pairs, real, shifted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, antecedent, consequent, statistic)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Search, calibration, findings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, episodes, support)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Episode, antecedent, consequent, support)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shortlisted, episode, promise)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shortlist, all, promising, commonest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mined, search, shortlist)

namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPartitionRows = 200'000;

/// A file, or some groups of rows of a Parquet file.
struct Partition {
  std::string path;
  int first_group = 0;
  int end_group = 0;  ///< 0 for the whole file.

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Partition, path, first_group, end_group)
};

fs::path part_file(const fs::path& scratch, std::string_view kind, std::size_t index,
                   std::string_view extension = "parquet") {
  return scratch / absl::StrCat(kind, "-", index, ".", extension);
}

template <class T>
void store(const fs::path& scratch, std::string_view kind, std::size_t index, const T& value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  write_file(part_file(scratch, kind, index, "cbor"), bytes);
}

template <class T>
T load(const fs::path& scratch, std::string_view kind, std::size_t index) {
  return nlohmann::json::from_cbor(read_bytes(part_file(scratch, kind, index, "cbor")).view);
}

void for_each_frame(const fs::path& path, Progress& progress, const std::function<void(Frame)>& visit) {
  const ParquetFile file(path);
  for (std::size_t first = 0, rows = file.rows(); first == 0 || first < rows; first += kLargeRowGroup) {
    visit(file.read(first, std::min(rows, first + kLargeRowGroup)));
    progress.advance(0);
  }
}

std::vector<Partition> partitions_of(const SpreadExtraction& job) {
  return load<std::vector<Partition>>(job.scratch, "partitions", 0);
}

Records read_partition(const SpreadExtraction& job, std::size_t index, Period core) {
  const std::vector<Partition> partitions = partitions_of(job);
  InputOptions input = job.options.input();
  input.part_of = {core, partitions.front().path != partitions.back().path};
  const auto& [path, first, end] = partitions.at(index);
  return read_records({{path, nullptr, end > 0 ? std::optional(std::pair(first, end)) : std::nullopt}}, input,
                      job.for_study ? Need::Archive : Need::Posts);
}

}  // namespace

std::size_t SpreadExtraction::plan() const {
  std::vector<Partition> partitions;
  for (const std::string& path : expand_folders(inputs)) {
    const std::vector<std::size_t> starts =
        path.ends_with(".parquet") && fs::exists(path) ? ParquetFile(path).group_starts() : std::vector<std::size_t>();
    if (starts.size() <= 2) partitions.push_back({path});
    for (int first = 0, end = 1, groups = static_cast<int>(starts.size()) - 1; groups > 1 && first < groups;
         first = end++) {
      while (end < groups && starts[end] - starts[first] < kPartitionRows) ++end;
      partitions.push_back({path, first, end});
    }
  }
  store(scratch, "partitions", 0, partitions);
  return partitions.size();
}

bool SpreadExtraction::survey(std::size_t partition, Progress& progress) const {
  const Records posts = read_partition(*this, partition, {});
  if (posts.are_events) return false;
  const std::vector<Sighting> sightings = draft_posts(options.knowledge(), posts, false, progress).sightings;
  Frame frame;
  frame.add<Strings>("name", sightings, &Sighting::name);
  frame.add<Strings>("class", sightings, &Sighting::class_name);
  frame.add<Integers>("day", sightings, &Sighting::day);
  frame.add<Integers>("count", sightings, &Sighting::count);
  write_frame(part_file(scratch, "sightings", partition), std::move(frame));
  store(scratch, "days", partition, count_days(posts.time));
  return true;
}

void SpreadExtraction::extract(std::size_t partition, Progress& progress) const {
  const std::size_t count = partitions_of(*this).size();
  DayCounts days;
  std::size_t first_post = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (const auto& [day, posts] : load<DayCounts>(scratch, "days", i)) {
      days[day] += posts;
      first_post += i < partition ? posts : 0;
    }
  }
  const Period core = for_study ? core_period(days, !options.from.empty(), !options.to.empty()) : Period{};

  std::vector<Sighting> sightings;
  for (std::size_t i = 0; i < count; ++i) {
    const Frame frame = ParquetFile(part_file(scratch, "sightings", i)).read();
    const auto& names = frame.get<Strings>("name");
    const auto& classes = frame.get<Strings>("class");
    const auto& seen_on = frame.get<Integers>("day");
    const auto& counts = frame.get<Integers>("count");
    for (std::size_t row = 0; row < names.size(); ++row) {
      if (!core.holds(seen_on[row] * kDay)) continue;
      sightings.push_back({std::string(names[row]), std::string(classes[row]), static_cast<std::int32_t>(seen_on[row]),
                           static_cast<std::uint32_t>(counts[row])});
    }
  }

  const Knowledge knowledge = options.knowledge();
  const Records posts = read_partition(*this, partition, core);
  const Statements statements = settle_statements(knowledge, draft_posts(knowledge, posts, true, progress), sightings);
  write_statements(knowledge, posts, statements, first_post, *open_output(part_file(scratch, "events", partition)),
                   progress);
  store(scratch, "summary", partition,
        Extracted{posts.inputs, count_statements(posts, statements), posts.outside_period});
}

Extracted SpreadExtraction::summary() const {
  Extracted all;
  const std::vector<Partition> partitions = partitions_of(*this);
  for (std::size_t i = 0; i < partitions.size(); ++i) {
    const auto part = load<Extracted>(scratch, "summary", i);
    const InputSummary& input = part.inputs.at(0);
    if (partitions[i].first_group > 0) {
      all.inputs.back().rows += input.rows;
      all.inputs.back().skipped.insert(all.inputs.back().skipped.end(), input.skipped.begin(), input.skipped.end());
    } else {
      all.inputs.push_back(input);
    }
    for (const auto count : {&ExtractCounts::posts, &ExtractCounts::posts_without_event, &ExtractCounts::events,
                             &ExtractCounts::not_happened, &ExtractCounts::not_tellable}) {
      all.counts.*count += part.counts.*count;
    }
    all.outside_period += part.outside_period;
  }
  return all;
}

void SpreadExtraction::join(FrameSink& sink, Progress& progress) const {
  for (std::size_t i = 0, count = partitions_of(*this).size(); i < count; ++i) {
    for_each_frame(part_file(scratch, "events", i), progress, [&](Frame frame) { sink.write(std::move(frame)); });
  }
  sink.finish();
}

void SpreadExtraction::add_to(Run& run, Progress& progress) const {
  std::vector<std::string> files;
  for (std::size_t i = 0, count = partitions_of(*this).size(); i < count; ++i)
    files.push_back(part_file(scratch, "events", i));
  run.add_extracted(inputs, files, summary(), progress);
}

void mine_share(const MineJob& job, Share share, const fs::path& scratch, Progress& progress) {
  const auto sink = open_output(part_file(scratch, "episodes", share.index));
  const auto consume = [&](const std::vector<Episode>& episodes) {
    Frame frame;
    frame.add<Integers>("antecedent", episodes, &Episode::antecedent);
    frame.add<Integers>("consequent", episodes, &Episode::consequent);
    frame.add<Integers>("support", episodes, &Episode::support);
    return sink->prepare(std::move(frame));
  };
  consume({})();
  job.mine(consume, progress, share);
  sink->finish();
}

void join_shares(const MineJob& job, std::size_t shares, const fs::path& scratch, FrameSink& sink, Progress& progress) {
  job.write(sink, progress, [&](const EpisodeConsumer& consume) {
    for (std::size_t i = 0; i < shares; ++i) {
      for_each_frame(part_file(scratch, "episodes", i), progress, [&](const Frame& frame) {
        const auto& antecedents = frame.get<Integers>("antecedent");
        const auto& consequents = frame.get<Integers>("consequent");
        const auto& supports = frame.get<Integers>("support");
        std::vector<Episode> episodes(supports.size());
        for (std::size_t row = 0; row < supports.size(); ++row) {
          episodes[row] = {static_cast<EventId>(antecedents[row]), static_cast<EventId>(consequents[row]),
                           static_cast<std::uint32_t>(supports[row])};
        }
        consume(std::move(episodes))();
      });
    }
  });
}

void mine_study_share(const Study& prepared, Share share, const fs::path& scratch, Progress& progress) {
  store(scratch, "mined", share.index, mine_study(prepared, progress, share));
}

Mined join_study_shares(std::size_t shares, const fs::path& scratch) {
  auto all = load<Mined>(scratch, "mined", 0);
  for (std::size_t i = 1; i < shares; ++i) all.add(load<Mined>(scratch, "mined", i));
  return all;
}

}  // namespace portent
