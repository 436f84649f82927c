#include "pipeline/add.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "core/text.hpp"
#include "files/input_files.hpp"
#include "ingest/read_records.hpp"
#include "pipeline/extracted_table.hpp"
#include "pipeline/merge_records.hpp"
#include "pipeline/run.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

/// The lock is on the folder, which the add before may have replaced while this one waited.
std::unique_ptr<FileLock> wait_for_turn(const fs::path& folder) {
  for (;;) {
    const auto made = made_at(folder);
    auto lock = std::make_unique<FileLock>(folder);
    if (made_at(folder) == made) return lock;
  }
}

bool is_layout_option(const OptionSpec& spec) { return is_option_of_add(spec) && spec.key != "series"; }

InputOptions layout_for(Options own, const Options& given) {
  const auto is_given = [&](const OptionSpec& spec) {
    return is_layout_option(spec) &&
           std::visit([&](auto member) { return given.*member != Options().*member; }, spec.member);
  };
  const bool has_other_layout = std::ranges::any_of(option_table(), is_given);
  for (const OptionSpec& spec : option_table()) {
    if (has_other_layout && is_layout_option(spec))
      std::visit([&](auto member) { own.*member = given.*member; }, spec.member);
  }
  InputOptions layout = own.input();
  // A day's news may be empty, and which dates are stray is for the whole archive to say.
  layout.part_of = InputOptions::Whole{};
  return layout;
}

/// As posts and listed events, whichever kinds were given.
std::pair<Records, Records> read_additions(const std::vector<Source>& sources, const InputOptions& layout, bool dated) {
  auto [records, beside] = read_archive(sources, layout);
  if (records.size() > 0 && records.dated != dated) {
    throw Error(absl::StrCat(records.inputs[0].name, ": its times are ", dated ? "plain integers" : "dates",
                             ", and the study's are not. Choose another column with --time-column."));
  }
  if (!records.are_events) return {std::move(records), std::move(beside).value_or(Records())};
  if (std::optional<Records> posts = posts_of_table(records)) {
    posts->event.clear();
    return {std::move(*posts), Records()};
  }
  keep_counted_rows(records);
  return {Records(), std::move(records)};
}

/// Leaves out the given posts that a run on everything would skip for their dates.
void drop_strays(const Records& kept, Records& given, const Options& settings, std::vector<std::string>& notices) {
  if (!kept.dated) return;
  DayCounts days = count_days(kept.time);
  for (const auto& [day, count] : count_days(given.time)) days[day] = std::max(days[day], count);
  const Period core = core_period(days, !settings.from.empty(), !settings.to.empty());
  const auto [first, last] = std::ranges::minmax(kept.time);
  const std::size_t before = given.size();
  const std::vector<Seconds> times = given.time;
  given.filter([&](std::size_t row) { return core.holds(times[row]) || Period{first, last}.holds(times[row]); });
  if (given.size() < before) {
    notices.push_back(absl::StrCat("Left out ", counted(before - given.size(), "post"),
                                   " dated far from the study's. To keep such posts, run it with --from and --to."));
  }
}

/// A file with only the latest values extends the series. Returns whether any value changed.
bool extend_series(NamedSeries& series, std::vector<SeriesPoint> points) {
  const Period read{points.front().time, points.back().time};
  std::ranges::copy_if(series.points, std::back_inserter(points),
                       [&](const SeriesPoint& point) { return !read.holds(point.time); });
  std::ranges::stable_sort(points, {}, &SeriesPoint::time);
  std::swap(series.points, points);
  return !std::ranges::equal(series.points, points, [](const SeriesPoint& a, const SeriesPoint& b) {
    return a.time == b.time && a.value == b.value;
  });
}

/// Reads every series again, as a run would. Returns whether any changed.
bool update_series(std::vector<NamedSeries>& all, Options& settings, std::span<const std::string> given, bool dated,
                   std::vector<std::string>& notices) {
  for (const std::string& spec : given) {
    const std::string name = split_series(spec).first;
    const std::size_t place = std::ranges::find(all, name, &NamedSeries::name) - all.begin();
    if (place == all.size()) {
      all.push_back({name});
      settings.series.emplace_back();
    }
    settings.series[place] = spec;
  }
  bool has_changed = false;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [name, file] = split_series(settings.series[i]);
    const bool is_gone = !fs::exists(file) && !fs::exists(file.substr(0, file.rfind(':')));
    if (is_gone && std::ranges::count(given, settings.series[i]) == 0) {
      notices.push_back(absl::StrCat("The series ", name, " keeps the values that it had, as ", file,
                                     " is not there. Give new ones with --series."));
      continue;
    }
    all[i].summary = {};
    has_changed |= extend_series(all[i], read_series(file, settings.input(), dated, all[i].summary, name));
  }
  return has_changed;
}

/// Whether a run on the same posts would now give another study.
bool is_outdated(const Study& study) {
  const fs::path corrections = study.folder() / study_file::kCorrections;
  return study.manifest().portent_version != PORTENT_VERSION ||
         (fs::exists(corrections) && fs::last_write_time(corrections) > made_at(study.folder()));
}

std::vector<std::string> all_sources(std::vector<std::string> names, const std::vector<Source>& sources) {
  for (const Source& source : sources) {
    if (std::ranges::count(names, source.name) == 0) names.push_back(source.name);
  }
  return names;
}

}  // namespace

bool is_option_of_add(const OptionSpec& spec) {
  return spec.key == "series" || spec.key == "event_column" ||
         ((spec.jobs & kExtractJob) != 0 && !spec.is_path() && spec.key != "timezone");
}

Addition add_to_study(const fs::path& folder, const std::vector<Source>& sources, const Options& given,
                      const RenderReport& render_report, Progress& progress) {
  Study(folder).posts().require_all("add");
  const std::unique_ptr<FileLock> turn = wait_for_turn(folder);
  const auto made = made_at(folder);
  const Study earlier(folder);
  Options settings = earlier.options();
  const bool dated = earlier.clock().dated();

  progress.begin("Reading");
  auto [posts, events] = read_additions(sources, layout_for(settings, given), dated);
  KeptInputs all = read_kept_inputs(earlier, "add");
  Addition addition{earlier, posts.inputs};
  std::ranges::copy(events.inputs, std::back_inserter(addition.inputs));
  if (const std::size_t outside = posts.outside_period)
    addition.notices.push_back("Left out " + counted(outside, "post") + " outside the study's --from and --to.");
  drop_strays(all.posts, posts, settings, addition.notices);

  const bool from_files = source_paths(sources).size() == sources.size();
  const std::size_t posts_given = posts.size();
  std::vector<InputSummary> read_before = all.posts.inputs;
  const MergeCounts merged = merge_records(all.posts, std::move(posts), from_files);
  const MergeCounts listed = merge_records(all.listed_events, std::move(events), false);
  if (all.listed_events.size() > 0) {
    // The tables' own entries must stay, even where the posts were all given again.
    merge_inputs(read_before, addition.inputs);
    all.posts.inputs = std::move(read_before);
    all.listed_events.inputs.clear();
  }
  const bool has_new_values = update_series(all.series, settings, given.series, dated, addition.notices);
  addition.new_posts = merged.added;
  addition.known_posts = posts_given - merged.added;
  addition.reweighted = merged.reweighted;
  addition.new_listed_events = listed.added;
  addition.is_remade =
      merged.added + merged.reweighted + listed.added + listed.reweighted > 0 || has_new_values || is_outdated(earlier);
  if (!addition.is_remade) return addition;

  Run run(earlier, std::move(settings));
  run.add(std::move(all), all_sources(earlier.manifest().sources, sources), progress);
  addition.study =
      run.finish_in_place_of(made, mine_all_pairs(run.prepare(progress), progress), render_report, progress);
  std::ranges::copy(addition.study.manifest().notices, std::back_inserter(addition.notices));
  const Tick since = merged.earliest ? earlier.clock().tick(*merged.earliest) : earlier.calendar().last() + 1;
  addition.changes = changes_between(earlier, addition.study, since);
  return addition;
}

}  // namespace portent
