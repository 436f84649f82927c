#include <absl/strings/str_cat.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/display.hpp"
#include "core/text.hpp"
#include "explorer/claim_page.hpp"
#include "query/editing.hpp"
#include "query/explanation_json.hpp"

namespace portent {

void add_explain_command(CLI::App& app) {
  static std::string folder;
  static std::string output;
  static PageRequest request{.claim = {.own = {.may_read_files = true}}};
  static bool as_json = false;
  ClaimText& claim = request.claim;
  Command(app, "explain", "Check a claim: its trials, its odds and its evidence",
          {"portent explain study 'whenever Argo wins, a politician resigns'",
           "portent explain study 'celebrities die in threes' -o claim.html",
           "portent explain study dates:goals.csv 'the Dow falls by 2%' --series Dow=djia.csv --within 0d"})
      .option("study", folder, "STUDY", "The study's folder")
      .option("antecedent", claim.antecedent, "EVENT",
              "A whole claim; or the first event: words, subject|verb|object, search:QUERY or dates:FILE")
      .option("consequent", claim.consequent, "EVENT", "The event said to follow it")
      .required(false)
      .option("--within", claim.within, "LENGTH", "The window, such as 2d, 0d, 3d..5d or 'the next trading day'")
      .option("--series", claim.own.series, "NAME=FILE", "A numeric series that the claim names")
      .option("--series-time", claim.own.series_time, "HH:MM", "The time of day of a series that has only dates")
      .option("--also", request.also, "CLAIM", "A further claim; repeat it for more")
      .option("--posts", request.posts, "N", "The most headlines for a happening (default: 3)")
      .flag("--json", as_json, "Print JSON")
      .option("-o,--output", output, "FILE", "Write a .html page to hand to an editor")
      .option("--note", request.note, "TEXT", "Your own note, for that page")
      .does([](Progress&) {
        if (output.empty() && !request.note.empty()) throw UsageError("--note is for a page. Add -o claim.html.");
        const Study study(folder);
        const std::vector<Explanation> claims = explain_all(study, request);
        if (!output.empty()) write_claim_page(output, study, request, claims);
        Json list = Json::array();
        for (const Explanation& found : claims) {
          if (as_json) {
            list.push_back(explanation_json(found));
          } else {
            print((&found == claims.data() ? "" : "\n") +
                  (output.empty() ? explanation_text(found) : verdict_text(found)));
          }
        }
        if (as_json) print(dump(list.size() == 1 ? list[0] : list, 2) + "\n");
        if (!output.empty()) note("Wrote " + printable(output));
      });
}

void add_edit_command(CLI::App& app) {
  static std::string folder;
  static EditRequest request{.own = {.may_read_files = true}};
  Command(app, "edit", "Correct an event's happenings, or save it under a name; list the edits",
          {"portent edit study 'a coup' --strike 'Boardroom coup at'",
           "portent edit study 'a coup' --move 2012-03-23 --to 2012-03-21",
           "portent edit study dates:goals.csv --name 'Ramsey scores'", "portent edit study --undo 2"})
      .option("study", folder, "STUDY", "The study's folder")
      .option("event", request.event, "EVENT", "As portent when takes it")
      .required(false)
      .option("--strike", request.strike, "POST", "Strike out a post (its id, link or a piece of its text), or a day")
      .option("--add", request.add, "POST", "Count a post, or a day, as a happening")
      .option("--move", request.move, "DATE", "Move this day's happening")
      .option("--to", request.to, "DATE", "To this day")
      .option("--name", request.name, "NAME", "Save the event under a name, for use in claims")
      .option("--undo", request.undo, "N", "Remove the edit of this number")
      .does([](Progress&) {
        const std::vector<Edit> edits = edit_study(Study(folder), request);
        for (const Edit& edit : edits) print(edit_text(edit) + "\n");
        if (edits.empty()) note("The study has no edits.");
      });
}

}  // namespace portent
