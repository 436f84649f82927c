#include "learn/train.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "files/file_names.hpp"
#include "learn/validation.hpp"
#include "store/episodes.hpp"
#include "store/folder.hpp"
#include "store/output_check.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

/// The paper's ablation, and then ours. Each set is the first so many features.
constexpr auto kFeatureSets = std::to_array<std::pair<std::string_view, std::size_t>>(
    {{"BF", kHsc}, {"+HSC", kHsc + 1}, {"+HLift", kHlift + 1}, {"+WBV", kWbv + 1}, {"+ours", kFeatureCount}});

Examples examples_for(const Training& training) {
  Examples examples = read_examples(training.sources, training.study, training.encoding);
  if (!examples.rows.empty()) return examples;
  throw Error(training.sources.at(0) +
              (examples.left_out > 0
                   ? ": no graded episode has events that the study knows. Name them as portent top does."
                   : ": there are no grades. Give some in portent serve, or in a table's grade column."));
}

/// The folds of one kind, and what they give for one set of features.
struct CrossValidation {
  std::string name;
  std::string_view set;
  std::size_t features;
  std::vector<Fold> folds;
  std::vector<Quality> results;

  double mean(double Quality::* metric) const {
    double sum = 0;
    for (const Quality& result : results) sum += result.*metric;
    return sum / static_cast<double>(results.size());
  }

  /// The sample's standard deviation; NaN for one fold.
  double deviation(double Quality::* metric) const {
    double sum = 0;
    for (const Quality& result : results) sum += std::pow(result.*metric - mean(metric), 2);
    return results.size() > 1 ? std::sqrt(sum / static_cast<double>(results.size() - 1)) : NAN;
  }
};

}  // namespace

std::optional<Study> adjusted_to(const Study& study, std::span<const Grade> grades) {
  const Examples examples = examples_in(study, grades);
  if (examples.rows.empty()) return std::nullopt;
  return study.ranked_by(adjust_forest(study.base_ranker(), examples.rows));
}

Study retrain_study(const Study& study, const RenderReport& render_report, Progress& progress) {
  const fs::path& folder = study.folder();
  progress.begin("Training");
  // Should a run replace the study meanwhile, start again with the new one.
  for (;;) {
    const auto written = fs::last_write_time(folder / study_file::kManifest);
    const Study current(folder);
    const std::optional<Study> adjusted = adjusted_to(current, read_grades(current));
    const Study ranked = adjusted ? *adjusted : current.ranked_by(current.base_ranker());
    const DraftFolder staging(folder);
    write_episodes(staging.path(), ranked.episodes());
    write_file(staging.path() / study_file::kReport, render_report(ranked, progress));
    if (adjusted) write_file(staging.path() / study_file::kAdjustedModel, forest_bytes(ranked.ranker()));
    progress.advance(0);

    const FileLock no_swap = hold_in_place(folder);
    if (written != fs::last_write_time(folder / study_file::kManifest)) continue;
    if (!adjusted) fs::remove(folder / study_file::kAdjustedModel);
    staging.move_files_in();
    return Study(folder);
  }
}

Trained train(const Training& training, const fs::path& output, const RenderReport& render_report, Progress& progress) {
  const Preset preset = find_preset(training.preset);
  const bool fresh = training.fresh || training.preset != "default" || training.sources.empty();
  if (output.empty() && (fresh || training.sources.size() != 1 || !fs::is_directory(training.sources[0])))
    throw UsageError("-o is missing. Name the model to write; only a study's own grades adjust it in place.");
  check_output(output, training.inputs());
  progress.begin("Training");
  if (output.empty()) {
    const Study study(training.sources[0]);
    const bool undoes = fs::exists(study.folder() / study_file::kAdjustedModel);
    const Examples examples = undoes ? read_examples(training.sources) : examples_for(training);
    retrain_study(study, render_report, progress);
    return {examples.rows.size(), examples.left_out};
  }
  const Examples examples = examples_for(training);
  if (examples.features < (fresh ? 1 : std::size_t{kFeatureCount})) {
    throw Error(absl::StrCat("the grades come without the feature ", kFeatureNames[examples.features],
                             ". Give every feature, or train on those before it alone with --fresh."));
  }
  const Forest forest =
      fresh ? fit_forest(examples.rows, preset, examples.features) : adjust_forest(read_forest(), examples.rows);
  write_file(output, forest_bytes(forest), true);
  return {examples.rows.size(), examples.left_out};
}

Frame evaluate(const Training& training, Progress& progress) {
  const Preset preset = find_preset(training.preset);
  const Examples examples = examples_for(training);
  const std::vector<Example>& rows = examples.rows;
  const auto liked = std::ranges::count_if(rows, [](const Example& example) { return example.grade > 0; });
  if (std::cmp_less(liked, kFolds)) throw Error("each of three folds needs a grade above 0. Grade more episodes.");
  if (examples.features == 0) throw Error("the grades come without features. Write them as portent export does.");

  std::vector<CrossValidation> table;
  const auto add = [&](const std::string& name, const std::vector<Fold>& folds) {
    for (const auto& [set, wanted] : kFeatureSets) {
      if (folds.empty()) return;
      table.push_back({name, wanted <= examples.features ? set : "given", std::min(wanted, examples.features), folds,
                       std::vector<Quality>(folds.size())});
      if (wanted >= examples.features) return;
    }
  };
  add("stratified", stratified_folds(rows));
  add("no shared event", folds_without_shared_events(rows));
  add("unseen archive", archive_folds(rows));

  std::vector<std::pair<CrossValidation*, std::size_t>> jobs;
  for (CrossValidation& validation : table) {
    for (std::size_t fold = 0; fold < validation.folds.size(); ++fold) jobs.emplace_back(&validation, fold);
  }
  progress.begin("Cross-validating", jobs.size());
  parallel_each(jobs.size(), [&](std::size_t job) {
    const auto [validation, fold] = jobs[job];
    validation->results[fold] = test_fold(rows, validation->folds[fold], preset, validation->features);
    progress.advance(1);
  });

  Frame frame;
  frame.add<Strings>("folds", table, &CrossValidation::name);
  frame.add<Strings>("features", table, &CrossValidation::set);
  for (const auto& [name, metric] : {std::pair("ndcg5", &Quality::ndcg5), std::pair("ndcg10", &Quality::ndcg10),
                                     std::pair("err10", &Quality::err10)}) {
    frame.add<Reals>(name, table, [&](const CrossValidation& validation) { return validation.mean(metric); });
    frame.add<Reals>(absl::StrCat(name, "_sd"), table,
                     [&](const CrossValidation& validation) { return validation.deviation(metric); });
  }
  return frame;
}

std::size_t export_examples(const Training& training, const fs::path& output) {
  check_output(output, training.inputs());
  const Examples examples = examples_for(training);
  const std::string extension = format_extension(output.string());
  if (extension == ".csv" || extension == ".parquet" || extension == ".jsonl") {
    write_frame(output, examples_frame(examples));
  } else {
    write_file(output, ranklib_text(examples));
  }
  return examples.rows.size();
}

}  // namespace portent
