#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "cli/commands.hpp"
#include "core/text.hpp"
#include "explorer/report.hpp"
#include "learn/train.hpp"
#include "store/folder.hpp"
#include "store/output_check.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

// A process runs one command, so the three share these.
Training training;
std::string output;

void add_sources(Command& command) {
  command
      .option("grades", training.sources, "SOURCE",
              "Studies, tables with a grade column, or RankLib files (default: the built-in grades)")
      .required(false)
      .option("--study", training.study, "STUDY", "Take the features of a table's episodes from this study")
      .option("--encoding", training.encoding, "NAME", "Of the files that are not UTF-8, such as windows-1252");
}

void add_preset(Command& command) {
  command.option("--preset", training.preset, "NAME", "The forest's settings: default, or paper");
}

std::string evaluation_text(const Frame& table) {
  std::string out = absl::StrFormat("%-17s%-10s%-17s%-17s%s\n", "Folds", "Features", "NDCG@5", "NDCG@10", "ERR@10");
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto figure = [&](const std::string& name) {
      return absl::StrFormat("%.3f ± %.3f", table.get<Reals>(name)[row], table.get<Reals>(name + "_sd")[row]);
    };
    absl::StrAppendFormat(&out, "%-17s%-10s%s    %s    %s\n", table.get<Strings>("folds")[row],
                          table.get<Strings>("features")[row], figure("ndcg5"), figure("ndcg10"), figure("err10"));
  }
  return out;
}

void add_train_command(CLI::App& app) {
  Command command(app, "train", "Fit the ranker to your grades",
                  {"portent train study", "portent train graded.csv -o mine.forest",
                   "portent train features.txt --preset paper -o paper.forest"});
  add_sources(command);
  command.option("-o,--output", output, "MODEL", "Write a model for --model (default: rank the one study anew)")
      .flag("--fresh", training.fresh, "Learn from these grades alone, as --preset paper also does");
  add_preset(command);
  command.does([](Progress& progress) {
    const Trained done = train(training, output, report_html, progress);
    if (done.left_out > 0) note("Left out " + counted(done.left_out, "grade") + " for events that never occur.");
    note(absl::StrCat("Learnt from ", counted(done.grades, "grade"), ", and ",
                      output.empty() ? "ranked " + training.sources[0] + " anew" : "wrote " + output, "."));
  });
}

void add_evaluate_command(CLI::App& app) {
  Command command(app, "evaluate", "Cross-validate the ranker, with the paper's features and with ours",
                  {"portent evaluate", "portent evaluate study --preset paper -o quality.csv"});
  add_sources(command);
  add_preset(command);
  command.option("-o,--output", output, "FILE", "Write a .csv, .parquet or .jsonl file").does([](Progress& progress) {
    check_output(output, training.inputs());
    Frame table = evaluate(training, progress);
    if (output.empty()) return print(evaluation_text(table));
    write_frame(output, std::move(table));
  });
}

void add_export_command(CLI::App& app) {
  Command command(app, "export", "Write graded episodes with their features, for RankLib or as a table",
                  {"portent export study -o features.txt", "portent export grades.csv --study study -o graded.csv"});
  add_sources(command);
  command.option("-o,--output", output, "FILE", "A .csv, .parquet or .jsonl table; any other is in RankLib's format")
      .does([](Progress&) { note("Wrote " + counted(export_examples(training, output), "graded episode") + "."); });
}

}  // namespace

void add_rank_commands(CLI::App& app) {
  add_train_command(app);
  add_evaluate_command(app);
  add_export_command(app);
}

}  // namespace portent
