#include "pipeline/run.hpp"

#include <algorithm>
#include <utility>

#include "chance/variants.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "files/input_files.hpp"
#include "happenings/index_builder.hpp"
#include "ingest/read_records.hpp"
#include "learn/train.hpp"
#include "pipeline/extracted_table.hpp"
#include "pipeline/recount.hpp"
#include "query/distinct_links.hpp"
#include "query/top.hpp"
#include "query/words.hpp"
#include "store/corpus_tables.hpp"
#include "store/episodes.hpp"
#include "store/replacement.hpp"
#include "store/search_tables.hpp"
#include "store/series_option.hpp"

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

Run::Run(Options settings, const fs::path& folder)
    : manifest_{.settings = with_corrections_of(folder, std::move(settings))},
      input_(options().input()),
      thresholds_(options().thresholds()),
      knowledge_(options().knowledge()),
      folder_(folder),
      draft_(folder) {
  for (const std::string& spec : options().series) split_series(spec);
  if (!options().series_time.empty()) parse_time_of_day(options().series_time);
  // The study keeps what its events were read with, so that later questions are read the same way.
  keep_copy(options().kb, draft_.path() / study_file::kKnowledge);
  keep_copy(options().corrections, draft_.path() / study_file::kCorrections);
  if (!options().model.empty())
    write_file(draft_.path() / study_file::kModel, forest_bytes(read_forest(options().model)));
}

Run::Run(const Study& earlier, Options settings)
    : manifest_{.settings = std::move(settings)},
      input_(options().input()),
      thresholds_(options().thresholds()),
      knowledge_(earlier.knowledge()),
      folder_(earlier.folder()),
      draft_(folder_) {
  for (const char* name : {study_file::kKnowledge, study_file::kCorrections, study_file::kModel}) {
    if (fs::exists(folder_ / name)) keep_copy(folder_ / name, draft_.path() / name);
  }
}

void Run::start_archive(const Records& records) {
  clock_ = clock_for(records, input_.time);
  manifest_.settings.tick = clock_.option();
  if (records.size() > 0) {
    const auto [first, last] = std::ranges::minmax(records.time);
    refuse_long_span(clock_.tick(first), clock_.tick(last));
  }
  builder_.emplace(knowledge_, clock_, draft_.path());
}

void Run::add(KeptInputs inputs, std::vector<std::string> sources, Progress& progress) {
  manifest_.sources = std::move(sources);
  series_ = std::move(inputs.series);
  start_archive(inputs.posts);
  const Extraction extraction = extract_posts(knowledge_, inputs.posts, {.recall = std::move(inputs.recall)}, progress);
  add_posts(extraction, progress);
  if (inputs.listed_events.size() > 0) add_events_beside(inputs.listed_events);
}

void Run::add(const std::vector<Source>& sources, Progress& progress, const RecallReading& recall) {
  for (const std::string& input : expand_folders(source_paths(sources))) {
    if (is_study_file(input)) refuse_overwriting(folder_ / fs::path(input).filename(), {input});
  }
  for (const Source& source : sources) manifest_.sources.push_back(source.name);
  progress.begin("Reading");
  auto [records, events_beside] = read_archive(sources, input_);
  start_archive(records);
  if (!records.are_events) {
    add_posts(extract_posts(knowledge_, records, {.recall = recall}, progress), progress);
    if (events_beside) add_events_beside(*events_beside);
    return;
  }
  if (const std::optional<Records> posts = posts_of_table(records)) {
    const Extraction extraction = extract_posts(knowledge_, *posts, {}, progress);
    if (is_as_extracted(records, extraction)) return add_posts(extraction, progress);
    manifest_.notices.emplace_back(
        "The table's events are not those that its texts give, so they are counted as listed, once for each day of "
        "coverage. To count happenings, run on the posts, and give any changes as corrections.");
  }
  keep_counted_rows(records);
  add_events(records);
}

void Run::add_posts(const Extraction& extraction, Progress& progress) {
  manifest_.intake = extraction.intake();
  manifest_.has_all_posts = true;
  progress.begin("Indexing", extraction.posts.size());
  parallel_each(2, [&](std::size_t task) {
    if (task == 1) return builder_->add_posts(extraction);
    const auto& [posts, readings, sightings, statements] = extraction;
    auto index = index_posts(knowledge_, {posts.time, posts.weight, readings, statements, sightings}, progress);
    OutputFile file(draft_.path() / study_file::kIndex);
    write_index(index, [&](std::string_view bytes) { file.write(bytes); });
    file.commit();
  });
}

void Run::add_events(const Records& events) {
  manifest_.intake = {events.inputs,
                      {.events = events.size() + events.not_happened + events.not_tellable,
                       .not_happened = events.not_happened,
                       .not_tellable = events.not_tellable,
                       .outside_period = events.outside_period}};
  builder_->add_events(events);
}

void Run::add_events_beside(const Records& events) {
  std::ranges::copy(events.inputs, std::back_inserter(manifest_.intake.inputs));
  write_listed_events(draft_.path(), events);
  if (const std::size_t outside = builder_->add_named_events(events) + events.outside_period)
    manifest_.notices.push_back("Left out " + counted(outside, "row") +
                                " of the tables of events, outside the posts' period.");
}

void Run::set_time_of_day(const std::string& name, std::vector<SeriesPoint>& points) {
  const Zone& zone = input_.time.zone;
  if (!clock_.dated() || !has_only_dates(points, zone)) return;
  if (!options().series_time.empty()) {
    const Seconds offset = parse_time_of_day(options().series_time);
    for (SeriesPoint& point : points) point.time = zone.from_wall(zone.to_wall(point.time) + offset);
  } else if (clock_.ticks_in(kDay) > 1) {
    manifest_.notices.push_back(
        "The series " + name +
        " has only dates, so each move counts at midnight, before that day's news. For a closing price, "
        "add --series-time 16:00 and the market's --timezone.");
  }
}

void Run::add_series() {
  if (!series_) {
    series_.emplace();
    for (const std::string& spec : options().series) {
      const auto [name, file] = split_series(spec);
      NamedSeries& series = series_->emplace_back(name);
      series.points = read_series(file, input_, clock_.dated(), series.summary, name);
    }
  }
  write_series(draft_.path(), *series_);
  for (auto& [name, points, summary] : *series_) {
    manifest_.intake.inputs.push_back(summary);
    set_time_of_day(name, points);
    if (builder_->add_series(name, fs::path(summary.name).filename(), points) == 0) {
      throw Error(summary.name + ": the series runs from " + clock_.label(clock_.tick(points.front().time)) + " to " +
                  clock_.label(clock_.tick(points.back().time)) +
                  ", and never moves in the archive's period. Give one that covers it.");
    }
  }
}

const SearchSpace& Run::prepare(Progress& progress) {
  if (builder_->empty()) {
    throw Error(manifest_.intake.inputs.at(0).name +
                ": nothing in the input states an event. Portent reads English headlines; check that --text-column "
                "names them.");
  }
  add_series();
  progress.begin("Generalising");
  const Archive archive = std::move(*builder_).finish();
  builder_.reset();
  std::shared_ptr<const Corpus> corpus;
  parallel_each(2, [&](std::size_t task) {
    if (task == 1) return write_mentions(draft_.path(), knowledge_, archive);
    Generalised all = generalise(knowledge_, archive.vocabulary, archive.mentions, thresholds_.min_sup);
    manifest_.found.basic_events = all.basic_events;
    if (manifest_.has_all_posts) {
      const PostIndex index(read_bytes(draft_.path() / study_file::kIndex));
      corpus = std::make_shared<const Corpus>(
          recount({knowledge_, index}, clock_, options(), std::move(all), casts_, progress));
    } else {
      corpus = std::make_shared<const Corpus>(build_corpus(std::move(all), thresholds_.min_sup));
    }
    write_corpus(draft_.path(), knowledge_, *corpus);
  });
  write_volumes(draft_.path(), archive.volumes);
  manifest_.found.frequent_events = corpus->events.size();
  manifest_.first = tick_label(clock_, archive.volumes.front().tick);
  manifest_.last = tick_label(clock_, archive.volumes.back().tick);
  return space_.emplace(knowledge_, corpus, Calendar(archive.volumes, clock_, thresholds_.reach()), thresholds_);
}

void Run::store_search(const Mined& mined) {
  const Calibration calibration = calibrate(mined.search, space_->corpus->sequence, thresholds_.reach());
  write_search(draft_.path(), calibration, mined.search.findings);
  manifest_.found.episodes = mined.shortlist.all.episodes;
  manifest_.luck = {calibration.gate, calibration.shifts, calibration.pairs, "", calibration.direction_allowance};
  if (!space_->calendar.long_enough()) manifest_.luck.notice = too_short_notice(clock_, space_->calendar);
}

Study Run::rank(const Mined& mined, const std::vector<Grade>& grades, Progress& progress) {
  store_search(mined);
  const std::shared_ptr<const Corpus> corpus = space_->corpus;
  space_.reset();
  Study study(draft_.path(), manifest_, corpus);
  if (const std::optional<Study> adjusted = adjusted_to(study, grades)) {
    study = *adjusted;
    write_file(draft_.path() / study_file::kAdjustedModel, forest_bytes(study.ranker()));
  }
  study = study.with_episodes(
      episode_table(study, study.judge(), mined.shortlist, mined.search.findings, kStoredDepth, progress));
  return study.with_links(find_links(study, std::exchange(casts_, {}), progress));
}

Study Run::write_draft(const Mined& mined, const RenderReport& render_report, Progress& progress) {
  const std::vector<Grade> grades = read_grades(folder_);
  Study study = rank(mined, grades, progress);
  progress.begin("Writing");
  write_links(draft_.path(), *study.links());
  write_episodes(draft_.path(), study.episodes());
  write_manifest(draft_.path(), study.manifest());
  // The report shows the user's edits. The file itself passes over with the swap, so that none made meanwhile is lost.
  const fs::path edits = folder_ / study_file::kEdits;
  if (fs::exists(edits)) fs::copy_file(edits, draft_.path() / study_file::kEdits);
  write_file(draft_.path() / study_file::kReport, render_report(study, progress));
  fs::remove(draft_.path() / study_file::kEdits);
  // An empty file is a valid database. Having one from the start lets every later run carry it over.
  write_file(draft_.path() / study_file::kGrades, "");
  progress.advance(0);
  return study;
}

Study Run::finish(const Mined& mined, const RenderReport& render_report, Progress& progress) {
  const std::shared_ptr<const Corpus> corpus = space_->corpus;
  const Study study = write_draft(mined, render_report, progress);
  const fs::path target = fs::absolute(folder_);
  Manifest manifest = study.manifest();
  manifest.replacement = replace_study(draft_, study);
  return {target, std::move(manifest), corpus};
}

Study Run::finish_in_place_of(fs::file_time_type made, const Mined& mined, const RenderReport& render_report,
                              Progress& progress) {
  const std::shared_ptr<const Corpus> corpus = space_->corpus;
  const Study study = write_draft(mined, render_report, progress);
  if (made_at(folder_) != made)
    throw Error(folder_.string() + ": the study was run or trained meanwhile, and is left as it is. Add again.");
  draft_.commit();
  return {draft_.target(), study.manifest(), corpus};
}

fs::file_time_type made_at(const fs::path& study) { return fs::last_write_time(study / study_file::kManifest); }

Study run_study(const std::vector<Source>& sources, const Options& options, const fs::path& folder,
                const RenderReport& render_report, Progress& progress) {
  Run run(options, folder);
  run.add(sources, progress);
  return run.finish(mine_all_pairs(run.prepare(progress), progress), render_report, progress);
}

}  // namespace portent
