#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/display.hpp"
#include "core/text.hpp"
#include "explorer/addition_json.hpp"
#include "explorer/report.hpp"
#include "explorer/watch_feed.hpp"
#include "query/watch_json.hpp"
#include "query/watching.hpp"

namespace portent {
namespace {

constexpr std::size_t kChangesShown = 10;
constexpr std::size_t kAlertsShown = 10;

std::string moved_text(const char* heading, std::span<const MovedEpisode> episodes) {
  if (episodes.empty()) return "";
  std::string out = absl::StrCat(heading, ": ", with_commas(episodes.size()), "\n");
  for (const MovedEpisode& episode : episodes.first(std::min(episodes.size(), kChangesShown))) {
    absl::StrAppend(&out, "  ", printable(episode.sentence),
                    std::isnan(episode.q_value) ? "" : absl::StrFormat(" (q = %.2g)", episode.q_value), "\n");
  }
  return out;
}

std::string changes_text(const StudyChanges& changes) {
  std::string out = changes.happenings.empty() ? "" : "New happenings, the most notable:\n";
  for (const NewHappening& happening : changes.happenings)
    absl::StrAppend(&out, "  ", happening.time, "  ", printable(happening.event), ": ", printable(happening.text),
                    "\n");
  return out + moved_text("New links, which now beat luck", changes.new_links) +
         moved_text("Links that no longer beat luck", changes.lost_links);
}

std::string addition_summary(const Addition& addition) {
  if (!addition.is_remade) return "Nothing is new, so the study is as it was.";
  return absl::StrCat(
      "Added ", counted(addition.new_posts, "post"),
      addition.new_listed_events > 0 ? " and " + counted(addition.new_listed_events, "listed event") : "",
      ". The study had ", with_commas(addition.known_posts), " of those given, and ", with_commas(addition.reweighted),
      " changed weight. It now holds ", counted(addition.study.manifest().intake.counts.posts, "post"), ", up to ",
      addition.study.clock().label(addition.study.calendar().last()), ".");
}

std::string watch_text(const WatchScore& score, std::size_t most_alerts) {
  std::string out = absl::StrCat(score.number, ". ", printable(score.claim), "\n   Up to ", score.named,
                                 ", when it was named: ", printable(score.first_record),
                                 " Verdict: ", score.first_verdict, ".\n   Since: ", score.record, "\n");
  const std::size_t hidden = score.alerts.size() - std::min(score.alerts.size(), most_alerts);
  if (hidden > 0) absl::StrAppend(&out, "   --json also has ", counted(hidden, "earlier alert"), ".\n");
  for (const Alert& alert : std::span(score.alerts).subspan(hidden)) {
    absl::StrAppend(&out, "   - ", printable(alert.text), "\n");
    for (const Post& post : alert.posts) absl::StrAppend(&out, "       ", printable(post.text), "\n");
  }
  return out;
}

struct WatchCall {
  std::string folder;
  ClaimText claim{.own = {.may_read_files = true}};
  std::optional<std::int64_t> remove;
  std::string feed;
  bool wants_new = false;
  bool as_json = false;
};

void check_call(const WatchCall& call) {
  const ClaimText& claim = call.claim;
  if (claim.antecedent.empty() && !(claim.within.empty() && claim.own.series.empty() && claim.own.series_time.empty()))
    throw UsageError("--within and --series belong to a claim. Give one.");
  if (!claim.antecedent.empty() && (call.remove || call.wants_new || !call.feed.empty()))
    throw UsageError("--new, --atom and --remove are for the claims already saved. Give them without a claim.");
}

void report_watches(const Study& study, const WatchCall& call, Progress& progress) {
  std::vector<WatchScore> scores = watch_report(study, progress);
  progress.begin("");
  if (!call.feed.empty()) write_watch_feed(call.feed, study, scores);
  if (scores.empty() && !call.wants_new)
    note(absl::StrCat("No claim is watched. Save one with: portent watch ", shell_word(call.folder), " CLAIM"));
  if (call.wants_new) scores = only_new(std::move(scores));
  if (call.as_json) {
    print(dump(watches_json(scores), 2) + "\n");
  } else {
    for (const WatchScore& score : scores)
      print((&score == scores.data() ? "" : "\n") + watch_text(score, call.wants_new ? SIZE_MAX : kAlertsShown));
  }
  if (call.wants_new) mark_as_told(study, scores);
}

}  // namespace

void add_add_command(CLI::App& app) {
  static std::string folder;
  static std::vector<std::string> inputs;
  static Options options;
  static bool as_json = false;
  Command command(app, "add", "Bring new posts into a study, and say what changed",
                  {"portent add study news.jsonl", "portent add study today.csv --series Dow=djia.csv"});
  command.option("study", folder, "STUDY", "The study's folder")
      .option("input", inputs, "FILE", "Posts: files, folders, or - for standard input. Those that it has count once")
      .flag("--json", as_json, "Print JSON");
  add_options(command, options, is_option_of_add);
  command.does([](Progress& progress) {
    const Addition addition = add_to_study(folder, file_sources(inputs), options, report_html, progress);
    progress.begin("");
    print(as_json ? dump(addition_json(addition), 2) + "\n" : changes_text(addition.changes));
    note_inputs(addition.inputs);
    for (const std::string& notice : addition.notices) note(printable(notice));
    note(addition_summary(addition));
  });
}

void add_watch_command(CLI::App& app) {
  static WatchCall call;
  ClaimText& claim = call.claim;
  Command(app, "watch", "Save a claim and keep its score from now on; without one, report on those saved",
          {"portent watch study 'whenever North Korea launches a missile, stocks fall'", "portent watch study",
           "portent watch study --new --atom alerts.xml"})
      .option("study", call.folder, "STUDY", "The study's folder")
      .option("antecedent", claim.antecedent, "EVENT",
              "A whole claim, or its first event, as portent explain takes them")
      .required(false)
      .option("consequent", claim.consequent, "EVENT", "The event said to follow it")
      .required(false)
      .option("--within", claim.within, "LENGTH", "The window, such as 2d, 0d, 3d..5d or 'the next trading day'")
      .option("--series", claim.own.series, "NAME=FILE",
              "A numeric series that the claim names; keep the file up to date")
      .option("--series-time", claim.own.series_time, "HH:MM", "The time of day of a series that has only dates")
      .flag("--new", call.wants_new, "Print only the alerts that no earlier --new has printed")
      .flag("--json", call.as_json, "Print JSON")
      .option("--atom", call.feed, "FILE", "Also write the alerts as an Atom feed")
      .option("--remove", call.remove, "N", "Stop watching the claim of this number")
      .does([](Progress& progress) {
        check_call(call);
        const Study study(call.folder);
        if (call.remove) remove_watch(study, *call.remove);
        if (call.claim.antecedent.empty()) return report_watches(study, call, progress);
        const WatchScore score = watch_claim(study, call.claim, progress);
        progress.begin("");
        print(call.as_json ? dump(watch_json(score), 2) + "\n" : watch_text(score, kAlertsShown));
      });
}

}  // namespace portent
