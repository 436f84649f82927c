#include "pipeline/run.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "chance/variants.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "store/corpus_tables.hpp"
#include "query/explain.hpp"
#include "explorer/report.hpp"
#include "store/series_option.hpp"
#include "learn/train.hpp"
#include "query/words.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

/// A pipe can be read only once.
void keep_copy(const fs::path& file, const fs::path& copy) {
  if (file.empty()) return;
  if (!fs::is_regular_file(file))
    throw Error(file.string() + ": the study keeps a copy of this. Give a file, not a pipe.");
  fs::copy_file(file, copy);
}

}  // namespace

void Mined::add(const Mined& share) {
  search.add(share.search);
  search.sort();
  shortlist.add(share.shortlist, {kMostWidened, kStoredDepth.shortlist.commonest});
}

Mined mine_study(const Study& study, Progress& progress, Share share) {
  const Corpus& corpus = study.corpus();
  Shortlist shortlist = shortlist_all(study.knowledge(), corpus, study.calendar(), study.thresholds(),
                                      widened(kStoredDepth.shortlist, corpus), progress, share);
  return {search_all(corpus.sequence, study.calendar(), study.thresholds().min_sup, progress, share),
          std::move(shortlist)};
}

Run::Run(Options options, const fs::path& folder)
    : options_(std::move(options)),
      input_(options_.input()),
      thresholds_(options_.thresholds()),
      knowledge_(options_.knowledge()),
      folder_(folder),
      draft_(folder) {
  for (const std::string& spec : options_.series) split_series(spec);
  if (!options_.series_time.empty()) parse_time_of_day(options_.series_time);
  // The study keeps what its events were read with, so that later questions are read the same way.
  keep_copy(options_.kb, draft_.path() / study_file::kKnowledge);
  keep_copy(options_.corrections, draft_.path() / study_file::kCorrections);
  if (!options_.model.empty())
    write_file(draft_.path() / study_file::kModel, forest_bytes(read_forest(options_.model)));
}

ArchiveBuilder& Run::builder(const Records& records) {
  if (!builder_) {
    clock_ = clock_for(records, input_.time);
    builder_.emplace(knowledge_, clock_, draft_.path() / study_file::kPosts);
  }
  if (records.size() > 0) {
    const auto [first, last] = std::ranges::minmax(records.time);
    refuse_long_span(clock_.tick(first), clock_.tick(last));
  }
  return *builder_;
}

void Run::add(const std::vector<Source>& sources, Progress& progress) {
  for (const std::string& input : expand_folders(source_paths(sources))) {
    if (is_study_file(input)) refuse_overwriting(folder_ / fs::path(input).filename(), {input});
  }
  for (const Source& source : sources) sources_.push_back(source.name);
  progress.begin("Reading");
  const Records records = read_records(sources, input_, Need::Archive);
  ArchiveBuilder& archive = builder(records);
  read_.inputs = records.inputs;
  read_.outside_period = records.outside_period;
  if (records.are_events) {
    read_.counts = {0, 0, records.size() + records.not_happened + records.not_tellable, records.not_happened,
                    records.not_tellable};
    archive.add_events(records);
    return;
  }
  const Statements statements = [&] {
    const Draft draft = draft_posts(knowledge_, records, false, progress);
    progress.begin("Linking names");
    return settle_statements(knowledge_, draft, draft.sightings);
  }();
  read_.counts = count_statements(records, statements);
  archive.add_statements(records, statements);
}

void Run::add_extracted(std::vector<std::string> sources, const std::vector<std::string>& files, Extracted summary,
                        Progress& progress) {
  sources_ = std::move(sources);
  read_ = std::move(summary);
  progress.begin("Reading", files.size());
  for (const std::string& file : files) {
    const Records events = read_records({{file}}, {.part_of = InputOptions::Whole{}}, Need::Archive);
    builder(events).add_events(events);
    progress.advance(1);
  }
}

void Run::set_time_of_day(const std::string& name, std::vector<SeriesPoint>& points) {
  const Zone& zone = input_.time.zone;
  if (!clock_.dated() || !has_only_dates(points, zone)) return;
  if (!options_.series_time.empty()) {
    const Seconds offset = parse_time_of_day(options_.series_time);
    for (SeriesPoint& point : points) point.time = zone.from_wall(zone.to_wall(point.time) + offset);
  } else if (clock_.ticks_in(kDay) > 1) {
    notices_.push_back("The series " + name +
                       " has only dates, so each move counts at midnight, before that day's news. For a closing price, "
                       "add --series-time 16:00 and the market's --timezone.");
  }
}

void Run::add_series() {
  for (const std::string& spec : options_.series) {
    const auto [name, file] = split_series(spec);
    InputSummary& summary = read_.inputs.emplace_back();
    std::vector<SeriesPoint> points = read_series(file, input_, clock_.dated(), summary);
    set_time_of_day(name, points);
    if (builder_->add_series(name, fs::path(summary.name).filename(), points) == 0) {
      throw Error(summary.name + ": the series runs from " + clock_.label(clock_.tick(points.front().time)) + " to " +
                  clock_.label(clock_.tick(points.back().time)) +
                  ", and never moves in the archive's period. Give one that covers it.");
    }
  }
}

void Run::write_manifest(const Json& manifest) const {
  write_file(draft_.path() / study_file::kManifest, dump(manifest, 2) + "\n");
}

const Study& Run::prepare(Progress& progress) {
  if (!builder_ || builder_->empty()) {
    throw Error(read_.inputs.at(0).name +
                ": nothing in the input states an event. Portent reads English headlines; check that --text-column "
                "names them.");
  }
  add_series();
  progress.begin("Generalising");
  const Archive archive = std::move(*builder_).finish();
  builder_.reset();
  std::size_t basic_events = 0;
  parallel_each(2, [&](std::size_t task) {
    if (task == 1) return write_mentions(draft_.path(), knowledge_, archive);
    corpus_ = std::make_shared<const Corpus>(build_corpus(knowledge_, archive, thresholds_.min_sup, basic_events));
    write_corpus(draft_.path(), knowledge_, *corpus_);
  });
  write_volumes(draft_.path(), archive.volumes);

  options_.tick = clock_.option();
  Json counts = counts_json(read_);
  counts["basic_events"] = basic_events;
  counts["frequent_events"] = corpus_->events.size();
  write_manifest({{"format_version", kStudyFormat},
                  {"portent_version", PORTENT_VERSION},
                  {"settings", options_json(options_)},
                  {"period",
                   {{"first", tick_json(clock_, archive.volumes.front().tick)},
                    {"last", tick_json(clock_, archive.volumes.back().tick)}}},
                  {"counts", counts},
                  {"notices", notices_},
                  {"sources", sources_},
                  {"inputs", inputs_json(read_.inputs)}});
  return prepared_.emplace(draft_.path(), corpus_);
}

Study Run::finish(const Mined& mined, Progress& progress) {
  const Calibration calibration = count_variants_once(mined.search, corpus_->sequence, thresholds_.reach());
  const Judge judge(prepared_->calendar(), calibration);
  const std::optional<Study> adjusted = adjusted_to(*prepared_, judge, read_grades(folder_));
  const Study& study = adjusted ? *adjusted : *prepared_;
  if (adjusted) write_file(draft_.path() / study_file::kAdjustedModel, forest_bytes(study.ranker()));
  Frame episodes = episode_table(study, judge, mined.shortlist, mined.search.findings, kStoredDepth, progress);

  progress.begin("Writing");
  Json manifest = study.manifest();
  manifest["counts"]["episodes"] = mined.shortlist.all.episodes;
  manifest["counts"]["beat_luck"] =
      std::ranges::count_if(episodes.get<Reals>("q_value"), [](double q) { return q <= kSignificant; });
  manifest["luck"] = write_search(draft_.path(), calibration, mined.search.findings);
  if (!study.calendar().long_enough()) manifest["luck"]["notice"] = too_short_notice(clock_, study.calendar());
  write_episodes(draft_.path(), std::move(episodes));
  write_manifest(manifest);
  write_file(draft_.path() / study_file::kReport, report_html(Study(draft_.path(), corpus_), progress));
  // An empty file is a valid database. Having one from the start lets every later run carry it over.
  write_file(draft_.path() / study_file::kGrades, "");
  progress.advance(0);
  const fs::path target = fs::absolute(folder_);
  draft_.commit();
  return Study(target, corpus_);
}

Study run_study(const std::vector<Source>& sources, const Options& options, const fs::path& folder,
                Progress& progress) {
  Run run(options, folder);
  run.add(sources, progress);
  return run.finish(mine_study(run.prepare(progress), progress), progress);
}

}  // namespace portent
