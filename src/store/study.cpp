#include "store/study.hpp"

#include <fstream>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/parallel.hpp"
#include "happenings/matcher.hpp"
#include "ontology/sentence.hpp"
#include "store/corpus_tables.hpp"
#include "store/episodes.hpp"
#include "store/event_columns.hpp"
#include "store/folder.hpp"
#include "store/happening_cache.hpp"
#include "store/search_tables.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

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

Manifest read_manifest(const fs::path& folder) {
  const fs::path path = folder / study_file::kManifest;
  if (!fs::exists(path))
    throw Error(folder.string() + ": this is not a study. Make one with: portent run INPUT -o " + folder.string());
  try {
    Json json = Json::parse(std::ifstream(path));
    const int format = json.at("format_version");
    if (format <= kStudyFormat) return manifest_from_json(Migration(format).manifest(std::move(json)));
    throw Error(path.string() + ": the study has format " + std::to_string(format) +
                ", from a newer Portent. Upgrade Portent.");
  } catch (const Json::exception&) {
    throw Error(path.string() + ": the file is damaged. Run the study again.");
  }
}

fs::path if_present(const fs::path& path) { return fs::exists(path) ? path : fs::path(); }

}  // namespace

/// What every ranking of one run shares.
struct Study::Tables {
  fs::path folder;
  Clock clock;
  Posts posts;
  Mentions mentions{folder};
  std::map<std::string_view, ParquetFile> files;
  Bytes index_file;
  Lazy<Knowledge> knowledge;
  Lazy<PostIndex> index;
  Lazy<std::unique_ptr<Matchers>> matchers;
  HappeningCache happening_cache;
  Lazy<Calendar> calendar;
  Lazy<Judge> judge;
  Forest base_ranker = read_forest(if_present(folder / study_file::kModel));
  Lazy<std::vector<LinkWording>> links;
  Lazy<Strings> names;
  Lazy<Strings> sentences;
  Lazy<std::shared_ptr<const Corpus>> corpus;

  const ParquetFile& table(std::string_view name) const {
    if (!files.contains(name)) throw Error((folder / name).string() + ": the file is missing. Run the study again.");
    return files.at(name);
  }
};

struct Study::Ranking {
  std::optional<Forest> ranker;  ///< Unless it is the base.
  bool scores_are_stored;
  Lazy<Frame> episodes;
};

Study::Study(const fs::path& folder) : Study(folder, read_manifest(folder), nullptr) {}

Study::Study(const fs::path& folder, Manifest manifest, std::shared_ptr<const Corpus> corpus)
    : manifest_(std::make_shared<const Manifest>(std::move(manifest))),
      tables_(new Tables{folder, options().clock(), {folder, *manifest_}}) {
  using namespace study_file;
  for (const char* name : {kEvents, kOccurrences, kVolumes, kCalibration, kFindings, kEpisodes, kLinks}) {
    if (fs::exists(folder / name)) tables_->files.emplace(name, folder / name);
  }
  if (posts().has_all() && fs::exists(folder / kIndex)) tables_->index_file = read_bytes(folder / kIndex);
  const fs::path adjusted = if_present(folder / kAdjustedModel);
  ranking_.reset(new Ranking{adjusted.empty() ? std::nullopt : std::optional(read_forest(adjusted)), true});
  if (corpus) tables_->corpus.get([&] { return std::move(corpus); });
}

const fs::path& Study::folder() const { return tables_->folder; }
const Clock& Study::clock() const { return tables_->clock; }
const Mentions& Study::mentions() const { return tables_->mentions; }
const Posts& Study::posts() const { return tables_->posts; }
HappeningCache& Study::happening_cache() const { return tables_->happening_cache; }
const Matchers& Study::matchers() const {
  posts().require_all("finding happenings");
  if (!tables_->index_file.memory)
    throw Error((folder() / study_file::kIndex).string() + ": the file is missing. Run the study again.");
  const PostIndex& index = tables_->index.get([&] { return PostIndex(tables_->index_file); });
  return *tables_->matchers.get([&] { return std::make_unique<Matchers>(knowledge(), index); });
}

const Strings& Study::event_names() const {
  return tables_->names.get([&] { return tables_->table(study_file::kEvents).read({"event"}).get<Strings>("event"); });
}

const Strings& Study::event_sentences() const {
  return tables_->sentences.get([&] {
    Strings sentences;
    for (const Event& event : read_events(tables_->table(study_file::kEvents), knowledge()))
      sentences.push_back(event_sentence(knowledge(), event));
    return sentences;
  });
}

Event Study::frequent_event(EventId id) const {
  Event event;
  EventColumns(tables_->table(study_file::kEvents).read(id, id + 1), knowledge()).read(0, event);
  return event;
}

std::optional<Event> Study::frequent_event(std::string_view name) const {
  const Strings& names = event_names();
  for (EventId id = 0; id < names.size(); ++id) {
    if (names[id] == name) return frequent_event(id);
  }
  return std::nullopt;
}

const Knowledge& Study::knowledge() const {
  return tables_->knowledge.get([&] { return stored_knowledge(folder()); });
}

const Calendar& Study::calendar() const {
  return tables_->calendar.get([&] { return calendar_for(thresholds().reach()); });
}

Calendar Study::calendar_for(std::int64_t reach) const {
  return {read_volumes(tables_->table(study_file::kVolumes)), clock(), reach};
}

std::optional<Calendar> Study::calendar_for(std::int64_t reach, Tick first, Tick last) const {
  std::vector<Volume> volumes = read_volumes(tables_->table(study_file::kVolumes));
  std::erase_if(volumes, [&](const Volume& volume) { return volume.tick < first || volume.tick > last; });
  return volumes.empty() ? std::nullopt : std::optional(Calendar(volumes, clock(), reach));
}

const Corpus& Study::corpus() const {
  return *tables_->corpus.get([&] {
    return std::make_shared<const Corpus>(
        read_corpus(tables_->table(study_file::kEvents), tables_->table(study_file::kOccurrences), knowledge()));
  });
}

const Frame& Study::episodes() const {
  return ranking_->episodes.get([&] {
    Frame table = Migration(manifest().format).episodes(tables_->table(study_file::kEpisodes).read());
    if (!ranking_->scores_are_stored) score_again(table, ranker());
    return table;
  });
}

const Forest& Study::ranker() const { return ranking_->ranker ? *ranking_->ranker : base_ranker(); }
const Forest& Study::base_ranker() const { return tables_->base_ranker; }

Study Study::ranked_by(Forest ranker) const {
  Study other = *this;
  other.ranking_.reset(new Ranking{std::move(ranker), false});
  return other;
}

Study Study::with_episodes(Frame episodes) const {
  Manifest manifest = *manifest_;
  manifest.found.beat_luck =
      std::ranges::count_if(episodes.get<Reals>("q_value"), [](double q) { return q <= kSignificant; });
  Study other = *this;
  other.manifest_ = std::make_shared<const Manifest>(std::move(manifest));
  other.ranking_.reset(new Ranking{ranking_->ranker, true});
  other.ranking_->episodes.get([&] { return std::move(episodes); });
  return other;
}

const std::vector<LinkWording>* Study::links() const {
  if (given_links_ || !tables_->files.contains(study_file::kLinks)) return given_links_.get();
  return &tables_->links.get([&] { return read_links(tables_->table(study_file::kLinks)); });
}

Study Study::with_links(std::vector<LinkWording> links) const {
  Manifest manifest = *manifest_;
  manifest.found.links = manifest.found.follow_ups = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (i == 0 || links[i].link != links[i - 1].link)
      ++(links[i].follow_up ? manifest.found.follow_ups : manifest.found.links);
  }
  Study other = *this;
  other.manifest_ = std::make_shared<const Manifest>(std::move(manifest));
  other.given_links_ = std::make_shared<const std::vector<LinkWording>>(std::move(links));
  return other;
}

const Judge& Study::judge() const {
  return tables_->judge.get(
      [&] { return Judge(calendar(), read_calibration(tables_->table(study_file::kCalibration), manifest().luck)); });
}

std::vector<Finding> Study::findings() const { return read_findings(tables_->table(study_file::kFindings)); }

Knowledge stored_knowledge(const fs::path& folder) {
  return load_knowledge(if_present(folder / study_file::kKnowledge), if_present(folder / study_file::kCorrections));
}

void write_manifest(const fs::path& folder, const Manifest& manifest) {
  write_file(folder / study_file::kManifest, dump(manifest_json(manifest), 2) + "\n");
}

}  // namespace portent
