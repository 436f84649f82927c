#include <absl/strings/str_cat.h>

#include "cli/commands.hpp"
#include "cli/display.hpp"
#include "core/text.hpp"
#include "pipeline/extract_job.hpp"
#include "pipeline/mine_job.hpp"
#include "store/folder.hpp"
#include "store/output_check.hpp"
#include "tables/frame_writer.hpp"

namespace portent {

void add_extract_command(CLI::App& app) {
  static std::vector<std::string> inputs;
  static std::string output;
  static Options options;
  Command command(app, "extract", "Turn posts into events", {"portent extract headlines.csv -o events.csv"});
  command.option("input", inputs, "FILE", "Posts: files, folders, or - for standard input")
      .option("-o,--output", output, "FILE", "A .csv, .parquet or .jsonl file (default: CSV on standard output)");
  add_options(command, options, kExtractJob);
  command.does([](Progress& progress) {
    const Stopwatch stopwatch;
    check_output(output, inputs);
    check_output(output, {options.corrections});
    const Intake read = extract_events(file_sources(inputs), options, *open_output(output), progress);
    note_inputs(read.inputs);
    note(events_summary(read) + " That took " + stopwatch.elapsed() + ".");
  });
}

void add_mine_command(CLI::App& app) {
  static std::vector<std::string> inputs;
  static std::string output;
  static Options options;
  static MineQuery query;
  static bool only_count = false;
  Command command(app, "mine", "List every frequent episode of exactly the events given",
                  {"portent mine alarms.csv --tick 1m --max-interval 30 --top 20",
                   "portent mine retail.dat --min-sup 440 --max-interval 5 --count"});
  command.option("events", inputs, "FILE", "A table of events, a .dat or SPMF file, or - for standard input")
      .option("-o,--output", output, "FILE", "A .csv, .parquet or .jsonl file (default: CSV on standard output)")
      .flag("--count", only_count, "Print the number of episodes and their total support")
      .option("--top", query.top, "K", "Only the K of greatest support; --min-sup then defaults to 1")
      .flag("--occurrences", query.occurrences, "A row for each minimal occurrence")
      .option("--algorithm", query.algorithm, "NAME", "auto (default), meelo or minepi+; all give the same rows");
  add_options(command, options, kMineJob);
  command.does([](Progress& progress) {
    const Stopwatch stopwatch;
    check_output(output, inputs);
    const auto sink = only_count && output.empty() ? nullptr : open_output(output);
    const MineJob job(file_sources(inputs), options, query, progress);
    note_inputs(job.inputs());
    const Tally tally = sink ? job.write(*sink, progress) : job.count(progress);
    if (only_count) return print(absl::StrCat(tally.episodes, " ", tally.support, "\n"));
    note(absl::StrCat(counted(job.sequence().events(), "frequent event"), " make ", counted(tally.episodes, "episode"),
                      ". That took ", stopwatch.elapsed(), "."));
  });
}

}  // namespace portent
