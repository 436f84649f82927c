#include <absl/strings/str_cat.h>

#include "cli/commands.hpp"
#include "cli/display.hpp"
#include "core/text.hpp"
#include "explorer/report.hpp"
#include "pipeline/backtest.hpp"
#include "pipeline/run.hpp"
#include "query/summary.hpp"
#include "query/when.hpp"
#include "store/output_check.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

std::string episodes_summary(const Manifest& manifest) {
  const EpisodeCounts& found = manifest.found;
  const std::string luck = luck_summary(manifest);
  return absl::StrCat(counted(found.frequent_events, "frequent event"), ", basic and super, make ",
                      counted(found.episodes, "episode"), luck.empty() ? "." : ". ", luck,
                      found.links + found.follow_ups > 0 ? " portent top --by link lists the findings." : "");
}

void note_no_episodes(const Study& study, const TopQuery& query) {
  note("No episode fits.");
  for (const History& history : rare_events(study, query)) {
    note(absl::StrCat(printable(event_name(history.event)), " occurs only ", counted(history.ticks.size(), "time"),
                      ", and an episode needs ", study.thresholds().min_sup,
                      ". portent explain takes rarer events too."));
  }
}

}  // namespace

void add_run_command(CLI::App& app) {
  static std::vector<std::string> inputs;
  static std::string folder;
  static Options options;
  Command command(
      app, "run", "Find, rank and test the episodes of an archive, and write a study",
      {"portent run headlines.csv -o study", "portent run news/ --from 2012-02-21 --series Dow=djia.csv -o study"});
  command.option("input", inputs, "FILE", "Posts or events: files, folders, or - for standard input")
      .option("-o,--output", folder, "STUDY", "The folder to write")
      .required();
  add_options(command, options, kRunJob);
  command.does([](Progress& progress) {
    const Stopwatch stopwatch;
    const Study study = run_study(file_sources(inputs), options, folder, report_html, progress);
    print(episodes_text(top_table(study, {}, progress)));
    note("");
    const Manifest& manifest = study.manifest();
    note_inputs(manifest.intake.inputs);
    note(events_summary(manifest.intake));
    note(episodes_summary(manifest));
    if (is_thin(manifest))
      note("Few events recur in this archive. More posts, or a longer --max-interval, would find more.");
    for (const std::string& notice : manifest.notices) note(printable(notice));
    note_edits(read_edits(study.folder()));
    if (!manifest.replacement.summary.empty()) note(printable(manifest.replacement.summary));
    for (const std::string& kept : manifest.replacement.kept) note(printable(kept));
    note(absl::StrCat("Wrote ", (std::filesystem::path(folder) / study_file::kReport).string(), " in ",
                      stopwatch.elapsed(), ". For the evidence, open it, or try: portent serve ", shell_word(folder)));
    std::error_code is_gone;
    if (std::filesystem::current_path(is_gone).empty())
      note("The new study took the place of the folder that you are in. To see it, type: cd \"$PWD\"");
  });
}

void add_top_command(CLI::App& app) {
  static std::string folder;
  static std::string output;
  static TopQuery query;
  static std::string as_of;
  static bool as_text = false;
  Command(app, "top", "List a study's episodes",
          {"portent top study -n 50", "portent top study --by link --without sport -o links.csv",
           "portent top study --consequent 'Dow|fall|'"})
      .option("study", folder, "STUDY", "The study's folder")
      .option("-n", query.limit, "N", "How many (default: 20; with --max-q or --by link, all)")
      .option("--by", query.by, "ORDER", "sensation (default), significance, support, or link: each distinct finding")
      .option("--antecedent", query.antecedent, "EVENT", "Only what follows this event")
      .option("--consequent", query.consequent, "EVENT", "Only what precedes this event")
      .option("--max-q", query.max_q, "Q", "Only episodes with this q-value or less")
      .option("--topic", query.topics, "TOPIC", "Only episodes that touch this topic, such as politics")
      .option("--without", query.without, "TOPIC", "Leave out those that touch this topic, such as sport")
      .option("--model", query.model, "MODEL", "Rank with a model from portent train")
      .option("--as-of", as_of, "DATE", "Rank on the news up to this day, and score the rows on what came after")
      .flag("--hide-follow-ups", query.hide_follow_ups, "Leave out episodes within one story")
      .option("-o,--output", output, "FILE", "Write a .csv, .parquet or .jsonl file")
      .flag("--text", as_text, "Print sentences, as on a terminal; a pipe otherwise gets CSV")
      .does([](Progress& progress) {
        const Study study(folder);
        check_output(output, {folder, query.model});
        Frame episodes = as_of.empty() ? top_table(study, query, progress) : backtest(study, as_of, query, progress);
        progress.begin("");
        if (!study.manifest().luck.notice.empty()) note(study.manifest().luck.notice);
        as_of.empty() ? note_edits(read_edits(study.folder())) : note(backtest_summary(episodes, as_of));
        if (episodes.rows() == 0) note_no_episodes(study, query);
        if (output.empty() && (as_text || output_is_terminal())) return print(episodes_text(episodes));
        if (output.empty() && notes_reach_terminal())
          note("Writing CSV, as the output is no terminal. For sentences, add --text.");
        write_frame(output, std::move(episodes));
      });
}

void add_when_command(CLI::App& app) {
  static std::string folder;
  static std::string event;
  static std::string output;
  static bool near = false;
  static OwnData own{.may_read_files = true};
  Command(app, "when", "List the happenings that are counted for an event",
          {"portent when study 'the Fed cuts interest rates'", "portent when study 'a coup' --near -o coups.csv"})
      .option("study", folder, "STUDY", "The study's folder")
      .option("event", event, "EVENT", "In words, or as subject|verb|object, search:QUERY or dates:FILE")
      .option("--series", own.series, "NAME=FILE", "A numeric series that the event names")
      .flag("--near", near, "Add those that almost counted, and a column that says why they did not")
      .option("-o,--output", output, "FILE", "Write a .csv, .parquet or .jsonl file")
      .does([](Progress&) {
        const Study study(folder);
        check_output(output, {folder});
        HappeningList list = list_happenings(study, event, near, own);
        note_edits(list.edits);
        write_frame(output, std::move(list.table));
      });
}

}  // namespace portent
