#include "store/study.hpp"

#include <fstream>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/parallel.hpp"
#include "store/corpus_tables.hpp"
#include "store/episode_table.hpp"
#include "store/event_columns.hpp"
#include "store/folder.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFindingsAlwaysKept = 1000;

template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) {
    const std::scoped_lock lock(mutex_);
    // On threads of its own: while it waits for them, this one must not take up a task that wants the same lock.
    if (!value_) with_threads(thread_count(), [&] { value_.emplace(make()); });
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<T> value_;
};

Json read_manifest(const fs::path& folder) {
  const fs::path path = folder / study_file::kManifest;
  if (!fs::exists(path))
    throw Error(folder.string() + ": this is not a study. Make one with: portent run INPUT -o " + folder.string());
  Json manifest = Json::parse(std::ifstream(path), nullptr, false);
  if (!manifest.contains("format_version")) throw Error(path.string() + ": the file is damaged. Run the study again.");
  if (manifest["format_version"] != kStudyFormat) {
    throw Error(path.string() + ": the study has format " + manifest["format_version"].dump() +
                ", from a newer Portent. Upgrade Portent.");
  }
  return manifest;
}

fs::path if_present(const fs::path& path) { return fs::exists(path) ? path : fs::path(); }

}  // namespace

struct Study::Parts {
  fs::path folder;
  Json manifest = read_manifest(folder);
  Options options = options_from_json(manifest.at("settings"));
  Clock clock{parse_tick_length(options.tick), Zone(options.timezone)};
  Mentions mentions{folder};
  std::map<std::string_view, ParquetFile> tables;
  Lazy<Knowledge> knowledge;
  Lazy<Calendar> calendar;
  Lazy<Judge> judge;
  Forest base_ranker = read_forest(if_present(folder / study_file::kModel));
  Lazy<Strings> names;
  Lazy<Strings> sentences;
  Lazy<std::shared_ptr<const Corpus>> corpus;

  const ParquetFile& table(std::string_view name) const {
    if (!tables.contains(name)) throw Error((folder / name).string() + ": the file is missing. Run the study again.");
    return tables.at(name);
  }
};

struct Study::Ranking {
  std::optional<Forest> ranker;  ///< Unless it is the base.
  bool scores_are_stored;
  Lazy<Frame> episodes;
};

Study::Study(const fs::path& folder, std::shared_ptr<const Corpus> corpus) : parts_(new Parts{folder}) {
  using namespace study_file;
  for (const char* name : {kPosts, kEvents, kOccurrences, kVolumes, kCalibration, kFindings, kEpisodes}) {
    if (fs::exists(folder / name)) parts_->tables.emplace(name, folder / name);
  }
  const fs::path adjusted = if_present(folder / kAdjustedModel);
  ranking_.reset(new Ranking{adjusted.empty() ? std::nullopt : std::optional(read_forest(adjusted)), true});
  if (corpus) parts_->corpus.get([&] { return std::move(corpus); });
}

const fs::path& Study::folder() const { return parts_->folder; }
const Json& Study::manifest() const { return parts_->manifest; }
const Options& Study::options() const { return parts_->options; }
const Clock& Study::clock() const { return parts_->clock; }
const Mentions& Study::mentions() const { return parts_->mentions; }
const ParquetFile& Study::posts() const { return parts_->table(study_file::kPosts); }
const Strings& Study::event_names() const {
  return parts_->names.get([&] { return parts_->table(study_file::kEvents).read({"event"}).get<Strings>("event"); });
}

const Strings& Study::event_sentences() const {
  return parts_->sentences.get([&] {
    Strings sentences;
    for (const Event& event : read_events(parts_->table(study_file::kEvents), knowledge()))
      sentences.push_back(event_sentence(knowledge(), event));
    return sentences;
  });
}

std::optional<Event> Study::frequent_event(std::string_view name) const {
  const Strings& names = event_names();
  for (std::size_t row = 0; row < names.size(); ++row) {
    if (names[row] != name) continue;
    Event event;
    EventColumns(parts_->table(study_file::kEvents).read(row, row + 1), knowledge()).read(0, event);
    return event;
  }
  return std::nullopt;
}

const Knowledge& Study::knowledge() const {
  return parts_->knowledge.get([&] {
    return Knowledge(if_present(folder() / study_file::kKnowledge), if_present(folder() / study_file::kCorrections));
  });
}

const Calendar& Study::calendar() const {
  return parts_->calendar.get([&] { return calendar_for(thresholds().reach()); });
}

Calendar Study::calendar_for(std::int64_t reach) const {
  return {read_volumes(parts_->table(study_file::kVolumes)), clock(), reach};
}

const Corpus& Study::corpus() const {
  return *parts_->corpus.get([&] {
    return std::make_shared<const Corpus>(
        read_corpus(parts_->table(study_file::kEvents), parts_->table(study_file::kOccurrences), knowledge()));
  });
}

const Frame& Study::episodes() const {
  return ranking_->episodes.get([&] {
    Frame table = parts_->table(study_file::kEpisodes).read();
    if (!ranking_->scores_are_stored) score_again(table, ranker());
    return table;
  });
}

const Forest& Study::ranker() const { return ranking_->ranker ? *ranking_->ranker : base_ranker(); }
const Forest& Study::base_ranker() const { return parts_->base_ranker; }

Study Study::ranked_by(Forest ranker) const {
  Study other = *this;
  other.ranking_.reset(new Ranking{std::move(ranker), false});
  return other;
}

const Judge& Study::judge() const {
  return parts_->judge.get([&] {
    const Json& luck = manifest().at("luck");
    Calibration calibration{{luck.at("min_hits"), luck.at("min_ratio")}, luck.at("shifts"), luck.at("pairs")};
    const Frame bins = parts_->table(study_file::kCalibration).read(0, Calibration::kBins);
    std::ranges::copy(bins.get<Integers>("real"), calibration.real.begin());
    std::ranges::copy(bins.get<Integers>("shifted"), calibration.shifted.begin());
    return Judge(calendar(), calibration);
  });
}

std::vector<Finding> Study::findings() const {
  const Frame frame = parts_->table(study_file::kFindings).read();
  const auto& antecedents = frame.get<Integers>("antecedent");
  const auto& consequents = frame.get<Integers>("consequent");
  const auto& statistics = frame.get<Reals>("statistic");
  std::vector<Finding> findings;
  findings.reserve(statistics.size());
  for (std::size_t row = 0; row < statistics.size(); ++row) {
    findings.push_back(
        {static_cast<EventId>(antecedents[row]), static_cast<EventId>(consequents[row]), statistics[row]});
  }
  return findings;
}

Json write_search(const fs::path& folder, const Calibration& calibration, std::span<const Finding> findings) {
  Frame bins;
  bins.add<Reals>("statistic", std::views::iota(0, int{Calibration::kBins}),
                  [](int bin) { return bin / Calibration::kBinsPerUnit; });
  bins.add<Integers>("real", calibration.real, std::identity());
  bins.add<Integers>("shifted", calibration.shifted, std::identity());
  write_frame(folder / study_file::kCalibration, std::move(bins));

  const std::vector<double> q_values = calibration.q_values();
  std::size_t count = std::min(kFindingsAlwaysKept, findings.size());
  while (count < findings.size() && q_values[Calibration::bin(findings[count].statistic)] < 1) ++count;
  const auto kept = findings.first(count);
  Frame table;
  table.add<Integers>("antecedent", kept, &Finding::antecedent);
  table.add<Integers>("consequent", kept, &Finding::consequent);
  table.add<Reals>("statistic", kept, &Finding::statistic);
  write_frame(folder / study_file::kFindings, std::move(table));
  return {{"calibrated", calibration.shifts > 0},
          {"shifts", calibration.shifts},
          {"pairs", calibration.pairs},
          {"min_hits", calibration.gate.min_hits},
          {"min_ratio", calibration.gate.min_ratio}};
}

}  // namespace portent
