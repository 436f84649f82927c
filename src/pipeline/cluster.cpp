#include "pipeline/cluster.hpp"

#include <absl/strings/str_cat.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "core/stable_hash.hpp"
#include "files/input_files.hpp"
#include "ingest/read_records.hpp"
#include "pipeline/extract_job.hpp"
#include "store/corpus_tables.hpp"
#include "store/json.hpp"
#include "tables/frame_writer.hpp"

namespace portent {

// As text, since this kind of JSON would sort the roles of the columns.
void to_json(nlohmann::json& json, const InputSummary& input) { json = dump(inputs_json({input})); }
void from_json(const nlohmann::json& json, InputSummary& input) {
  input = input_from_json(Json::parse(json.get<std::string>()).at(0));
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IntakeCounts, posts, posts_without_event, events, not_happened, not_tellable,
                                   outside_period)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Intake, inputs, counts)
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

fs::path joined_file(const SpreadExtraction& job) { return part_file(job.scratch, "joined", 0); }

/// Where files share posts, no worker could tell from its own. They then become one table, with each post once.
bool join_if_overlapping(const SpreadExtraction& job) {
  const Records posts = read_records(file_sources(job.inputs), job.options.input(), Need::Posts);
  if (std::ranges::none_of(posts.inputs, &InputSummary::repeated)) return false;
  Frame frame;
  frame.add("time", Instants{posts.time});
  frame.add<Reals>("weight", posts.weight, std::identity());
  frame.add<Strings>("text", posts.text, std::identity());
  frame.add<Strings>("source", posts.source, std::identity());
  if (!posts.link.empty()) frame.add<Strings>("link", posts.link, std::identity());
  write_frame(joined_file(job), std::move(frame));
  store(job.scratch, "inputs", 0, posts.inputs);
  return true;
}

Records read_partition(const SpreadExtraction& job, std::size_t index) {
  const std::vector<Partition> partitions = partitions_of(job);
  InputOptions input = fs::exists(joined_file(job)) ? InputOptions{} : job.options.input();
  input.part_of = {Period{}, partitions.front().path != partitions.back().path};
  const auto& [path, first, end] = partitions.at(index);
  return read_records({{path, nullptr, end > 0 ? std::optional(std::pair(first, end)) : std::nullopt}}, input,
                      job.for_study ? Need::Archive : Need::Posts);
}

std::int64_t text_hash(std::string_view text) {
  StableHash hash;
  hash.add(text);
  return static_cast<std::int64_t>(hash.value());
}

void store_readings(const fs::path& file, const Records& posts, const Readings& readings) {
  Frame frame;
  frame.add<Integers>("text_hash", readings.distinct(), [&](PostId post) { return text_hash(posts.text[post]); });
  frame.add<Strings>("reading", readings.distinct(), [&](PostId post) { return readings.packed(post); });
  write_frame(file, std::move(frame));
}

/// The readings that the surveys of partitions [first, end) left.
RecallReading recall_readings(const fs::path& scratch, std::size_t first, std::size_t end) {
  struct Known {
    std::deque<Frame> frames;
    absl::flat_hash_map<std::int64_t, std::string_view> by_hash;
  };
  const auto known = std::make_shared<Known>();
  for (std::size_t i = first; i < end; ++i) {
    const Frame& frame = known->frames.emplace_back(ParquetFile(part_file(scratch, "readings", i)).read());
    const auto& hashes = frame.get<Integers>("text_hash");
    const auto& readings = frame.get<Strings>("reading");
    for (std::size_t row = 0; row < hashes.size(); ++row) known->by_hash.emplace(hashes[row], readings[row]);
  }
  return [known](std::string_view text) {
    const auto found = known->by_hash.find(text_hash(text));
    return found == known->by_hash.end() ? std::string_view() : found->second;
  };
}

void store_sightings(const fs::path& file, const std::vector<Sighting>& sightings) {
  Frame frame;
  frame.add<Strings>("name", sightings, &Sighting::name);
  frame.add<Strings>("class", sightings, &Sighting::class_name);
  frame.add<Integers>("day", sightings, &Sighting::day);
  frame.add<Integers>("count", sightings, &Sighting::count);
  write_frame(file, std::move(frame));
}

std::vector<Sighting> all_sightings(const SpreadExtraction& job) {
  std::vector<Sighting> sightings;
  for (std::size_t i = 0, count = partitions_of(job).size(); i < count; ++i) {
    const Frame frame = ParquetFile(part_file(job.scratch, "sightings", i)).read();
    const auto& names = frame.get<Strings>("name");
    const auto& classes = frame.get<Strings>("class");
    const auto& days = frame.get<Integers>("day");
    const auto& counts = frame.get<Integers>("count");
    for (std::size_t row = 0; row < names.size(); ++row) {
      sightings.push_back({std::string(names[row]), std::string(classes[row]), static_cast<std::int32_t>(days[row]),
                           static_cast<std::uint32_t>(counts[row])});
    }
  }
  return sightings;
}

}  // namespace

std::size_t SpreadExtraction::plan() const {
  std::vector<Partition> partitions;
  std::vector<std::string> paths = expand_folders(inputs);
  // A study reads the inputs again as a whole.
  if (!for_study && paths.size() > 1 && join_if_overlapping(*this)) paths = {joined_file(*this)};
  for (const std::string& path : paths) {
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
  const Records posts = read_partition(*this, partition);
  if (posts.are_events) return false;
  const Readings readings(posts.text, progress);
  store_readings(part_file(scratch, "readings", partition), posts, readings);
  if (for_study) return true;
  store_sightings(part_file(scratch, "sightings", partition),
                  draft_statements(options.knowledge(), readings, posts.time, false, progress).sightings);
  store(scratch, "posts", partition, posts.size());
  return true;
}

void SpreadExtraction::extract(std::size_t partition, Progress& progress) const {
  std::size_t first_post = 0;
  for (std::size_t i = 0; i < partition; ++i) first_post += load<std::size_t>(scratch, "posts", i);
  const std::vector<Sighting> sightings = all_sightings(*this);
  const Knowledge knowledge = options.knowledge();
  const Records posts = read_partition(*this, partition);
  const Extraction extraction = extract_posts(
      knowledge, posts,
      {.keep_wordings = true, .recall = recall_readings(scratch, partition, partition + 1), .archive = &sightings},
      progress);
  write_statements(knowledge, posts, extraction.statements, first_post,
                   *open_output(part_file(scratch, "events", partition)), progress);
  store(scratch, "summary", partition, extraction.intake());
}

Intake SpreadExtraction::summary() const {
  Intake all;
  const std::vector<Partition> partitions = partitions_of(*this);
  for (std::size_t i = 0; i < partitions.size(); ++i) {
    const auto part = load<Intake>(scratch, "summary", i);
    const InputSummary& input = part.inputs.at(0);
    if (partitions[i].first_group > 0) {
      all.inputs.back().rows += input.rows;
      widen(all.inputs.back().period, input.period);
      all.inputs.back().skipped.insert(all.inputs.back().skipped.end(), input.skipped.begin(), input.skipped.end());
    } else {
      all.inputs.insert(all.inputs.end(), part.inputs.begin(), part.inputs.end());
    }
    for (const auto count : {&IntakeCounts::posts, &IntakeCounts::posts_without_event, &IntakeCounts::events,
                             &IntakeCounts::not_happened, &IntakeCounts::not_tellable, &IntakeCounts::outside_period}) {
      all.counts.*count += part.counts.*count;
    }
  }
  if (fs::exists(joined_file(*this))) all.inputs = load<std::vector<InputSummary>>(scratch, "inputs", 0);
  return all;
}

void SpreadExtraction::join(FrameSink& sink, Progress& progress) const {
  for (std::size_t i = 0, count = partitions_of(*this).size(); i < count; ++i) {
    for_each_frame(part_file(scratch, "events", i), progress, [&](Frame frame) { sink.write(std::move(frame)); });
  }
  sink.finish();
}

void SpreadExtraction::add_to(Run& run, Progress& progress) const {
  run.add(file_sources(inputs), progress, recall_readings(scratch, 0, partitions_of(*this).size()));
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

void share_run(const Run& run, const fs::path& scratch) {
  store(scratch, "run", 0, std::pair(run.draft().string(), dump(options_json(run.options()))));
}

SearchSpace load_shared_run(const fs::path& scratch) {
  const auto [draft, settings] = load<std::pair<std::string, std::string>>(scratch, "run", 0);
  const Options options = options_from_json(Json::parse(settings));
  const auto table = [&](const char* name) { return ParquetFile(fs::path(draft) / name); };
  const Knowledge knowledge = stored_knowledge(draft);
  return {knowledge,
          std::make_shared<const Corpus>(
              read_corpus(table(study_file::kEvents), table(study_file::kOccurrences), knowledge)),
          {read_volumes(table(study_file::kVolumes)), options.clock(), options.thresholds().reach()},
          options.thresholds()};
}

void mine_study_share(const SearchSpace& space, Share share, const fs::path& scratch, Progress& progress) {
  store(scratch, "mined", share.index, mine_all_pairs(space, progress, share));
}

Mined join_study_shares(std::size_t shares, const fs::path& scratch) {
  auto all = load<Mined>(scratch, "mined", 0);
  for (std::size_t i = 1; i < shares; ++i) all.add(load<Mined>(scratch, "mined", i));
  return all;
}

}  // namespace portent
