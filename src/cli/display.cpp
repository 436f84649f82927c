#include "cli/display.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "pipeline/backtest.hpp"

namespace portent {
namespace {

constexpr std::size_t kSkippedShown = 5;
constexpr std::size_t kReasonsShown = 4;

/// `lead` starts the first line.
void append_posts(std::string& out, std::string lead, std::span<const Post> posts) {
  if (posts.empty()) absl::StrAppend(&out, lead, "\n");
  for (const Post& post : posts) {
    absl::StrAppend(&out, lead, "  ", printable(post.text),
                    post.source.empty() ? "" : " (" + printable(post.source) + ")", "\n");
    lead.assign(lead.size(), ' ');
  }
}

void append_trial(std::string& out, const Explanation& explanation, const ShownTrial& trial, int number) {
  const Clock& clock = explanation.clock;
  append_posts(out, absl::StrFormat("%3d. %s", number, clock.label(trial.start)), trial.antecedent_posts);
  if (!trial.participant.empty()) absl::StrAppend(&out, "     of ", printable(trial.participant), "\n");
  if (trial.lag && trial.consequent_posts.empty())
    append_posts(out, "  -> " + clock.label(trial.start + *trial.lag), {});
  for (const Post& post : trial.consequent_posts)
    append_posts(out, "  -> " + clock.label(clock.tick(post.time)), {&post, 1});
  if (trial.is_order_unknown) out += "     order unknown\n";
  for (const Post& post : trial.nearest_posts)
    append_posts(out, "     nearest: " + clock.label(clock.tick(post.time)), {&post, 1});
}

template <class Items, class Format>
void append_list(std::string& out, const char* title, const Items& items, Format format) {
  std::vector<std::string> parts;
  std::ranges::transform(items, std::back_inserter(parts), format);
  if (!parts.empty()) absl::StrAppend(&out, "\n", title, ": ", absl::StrJoin(parts, ", "), "\n");
}

void append_verdict(std::string& out, const Explanation& explanation) {
  const Verdict& verdict = explanation.verdict;
  for (const std::string& line :
       {verdict.counts, verdict.effect, verdict.named_beforehand, verdict.found_by_searching}) {
    if (!line.empty()) absl::StrAppend(&out, line, "\n");
  }
  for (const auto& [side, wider] : explanation.wider) {
    absl::StrAppend(&out, "If you mean that ", printable(wider.words), ", however it is worded, write ",
                    shell_word(printable(wider.name)), ": that occurs ", counted(wider.occurrences, "time"), ".\n");
  }
  if (explanation.assessment.follow_up) out += "The two events mostly belong to one story.\n";
}

void append_evidence(std::string& out, const Explanation& explanation) {
  const Clock& clock = explanation.clock;
  for (const bool hits : {true, false}) {
    absl::StrAppend(&out,
                    hits ? "\nHits: " : "\nMisses: ", std::ranges::count(explanation.trials, hits, &ShownTrial::is_hit),
                    "\n");
    int number = 0;
    for (const ShownTrial& trial : explanation.trials) {
      if (trial.is_hit == hits) append_trial(out, explanation, trial, ++number);
    }
  }
  append_list(out, "Not judged, as the window is not covered or no participant is named", explanation.unjudged,
              [&](Tick tick) { return clock.label(tick); });
  append_list(out, "Lags", explanation.lags(),
              [&](const auto& lag) { return absl::StrCat(explanation.lag_words(lag.first), " ×", lag.second); });
}

void append_score(std::string& out, const Explanation& explanation) {
  const Assessment& found = explanation.assessment;
  if (std::isnan(found.score)) return;
  absl::StrAppend(&out, "\nSupport: ", counted(found.support, "minimal occurrence"), "\n");
  append_list(out, "Features", std::views::iota(std::size_t{0}, std::size_t{kFeatureCount}), [&](std::size_t feature) {
    return absl::StrFormat("%s %.3g", kFeatureNames[feature], found.features[feature]);
  });
  absl::StrAppendFormat(&out, "\nSensation: %.2f, from a baseline of %.2f\n", found.score, explanation.baseline_score);
  for (const Reason& reason : explanation.reasons | std::views::take(kReasonsShown))
    absl::StrAppendFormat(&out, "  %+.2f for %s\n", reason.contribution, feature_words(reason.feature));
}

/// "time = date; text = title, or else body".
std::string roles_text(const InputSummary& input) {
  std::string text;
  for (std::size_t i = 0; i < input.columns.size(); ++i) {
    const auto& [role, column] = input.columns[i];
    const bool is_fallback = i > 0 && input.columns[i - 1].first == role;
    absl::StrAppend(&text, is_fallback ? ", or else " : absl::StrCat(i > 0 ? "; " : "", role, " = "),
                    printable(column));
  }
  const auto rival = [](std::string* out, const auto& pair) {
    absl::StrAppend(out, printable(pair.second), " as ", pair.first);
  };
  if (!input.rivals.empty()) absl::StrAppend(&text, " (passed over: ", absl::StrJoin(input.rivals, ", ", rival), ")");
  return text;
}

void note_columns(const std::vector<InputSummary>& inputs) {
  struct Alike {
    std::vector<std::string> files;
    std::optional<ShownPeriod> period;
  };
  std::map<std::string, Alike> by_choice;
  for (const InputSummary& input : inputs) {
    if (input.columns.empty() && !input.period) continue;
    Alike& alike = by_choice[roles_text(input)];
    alike.files.push_back(printable(input.name));
    widen(alike.period, input.period);
  }
  for (const auto& [choice, alike] : by_choice) {
    const std::string files = alike.files.size() == 1 ? alike.files[0] : counted(alike.files.size(), "file");
    if (!choice.empty()) note(absl::StrCat("Columns of ", files, ": ", choice));
    if (alike.period)
      note(absl::StrCat("Period of ", files, ": ", alike.period->dated ? "" : "ticks ", alike.period->text()));
  }
}

void note_left_out(const std::vector<InputSummary>& inputs) {
  std::size_t count = 0;
  for (const InputSummary& input : inputs) {
    if (!input.left_out.empty() && ++count <= kSkippedShown)
      note(printable("Left out " + input.name + ": " + input.left_out));
  }
  if (count > kSkippedShown) note("Left out " + counted(count, "file") + " in all.");
}

}  // namespace

std::string episodes_text(const Frame& episodes) {
  const bool of_links = std::ranges::count(episodes.columns, "kind", &Column::name) > 0;
  std::string out;
  for (std::size_t row = 0; row < episodes.rows(); ++row) {
    const auto text = [&](const char* column) { return printable(episodes.get<Strings>(column)[row]); };
    const auto number = [&](const char* column) { return episodes.get<Reals>(column)[row]; };
    absl::StrAppendFormat(&out, "%3d. %s\n     %s %s", row + 1, text("sentence"), shell_word(text("antecedent")),
                          shell_word(text("consequent")));
    if (!std::isnan(number("q_value"))) {
      const bool only_here = number("q_value") <= kSignificant && text("verdict") != "beats luck";
      absl::StrAppendFormat(&out, " · %.1f expected · %s (q = %.2g%s)", number("expected"), text("verdict"),
                            number("q_value"), only_here ? " if you chose the event beforehand" : "");
    }
    out += episodes.get<Integers>("follow_up")[row] != 0 ? " · same story\n" : "\n";
    if (std::ranges::count(episodes.columns, "later_hits", &Column::name) > 0)
      absl::StrAppend(&out, "     Afterwards: ", later_words(episodes, row), "\n");
    if (!of_links) continue;
    absl::StrAppendFormat(&out, "     %.1f times as often as usual (%.1f to %.1f) · halves that hold: %s · %s\n",
                          number("effect"), number("effect_low"), number("effect_high"), text("halves"),
                          counted(episodes.get<Integers>("variants")[row], "variant"));
    if (!text("common_cause").empty()) absl::StrAppend(&out, "     Both may follow when ", text("common_cause"), "\n");
  }
  return out;
}

std::string edit_text(const Edit& edit) {
  return absl::StrCat("Edit ", edit.number, ": ", printable(edit_words(edit)));
}

void note_edits(std::span<const Edit> edits) {
  for (const Edit& edit : edits) note(edit_text(edit));
}

std::string verdict_text(const Explanation& explanation) {
  std::string out = absl::StrCat(printable(explanation.sentence), "\n", printable(explanation.antecedent.name), " → ",
                                 printable(explanation.consequent.name), "\n\n");
  for (const std::string& line : explanation.reading) absl::StrAppend(&out, printable(line), "\n");
  for (const Edit& edit : explanation.edits) absl::StrAppend(&out, edit_text(edit), "\n");
  out += "\n";
  append_verdict(out, explanation);
  return out;
}

std::string explanation_text(const Explanation& explanation) {
  std::string out = verdict_text(explanation);
  append_evidence(out, explanation);
  append_score(out, explanation);
  return out;
}

void note_inputs(const std::vector<InputSummary>& inputs) {
  note_columns(inputs);
  note_left_out(inputs);
  std::set<std::string> reasons;
  std::vector<std::string> shown;
  std::size_t skipped = 0;
  for (const InputSummary& input : inputs) {
    skipped += input.skipped.size();
    for (const Skipped& row : input.skipped) {
      if (shown.size() < kSkippedShown && reasons.insert(row.reason).second)
        shown.push_back(printable(row.where + ": " + row.reason));
    }
  }
  for (const std::string& row : shown) note("Skipped " + row);
  if (skipped > shown.size()) note("Skipped " + counted(skipped, "row") + " in all.");
}

std::string events_summary(const Intake& intake) {
  const IntakeCounts& counts = intake.counts;
  const bool of_posts = counts.posts > 0;
  std::string out = absl::StrCat("Read ", of_posts ? counted(counts.posts, "post") : counted(counts.events, "event"),
                                 " and skipped ", with_commas(intake.skipped()));
  if (intake.repeated() > 0)
    absl::StrAppend(&out, "; ", with_commas(intake.repeated()), " more are also in an earlier file, and count once");
  if (counts.outside_period > 0)
    absl::StrAppend(&out, "; ", with_commas(counts.outside_period), " more lie outside the period");
  if (of_posts)
    absl::StrAppend(&out, ". They state ", counted(counts.events, "event"), "; ",
                    counted(counts.posts_without_event, "post"), " gave none");
  if (counts.not_happened + counts.not_tellable > 0) {
    absl::StrAppend(&out, ".\nOf the events, ", with_commas(counts.not_happened), " are only possible or denied, and ",
                    with_commas(counts.not_tellable), " are set aside as not tellable");
  }
  return out + ".";
}

std::string Stopwatch::elapsed() const {
  return absl::StrFormat("%.2f s", std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count());
}

}  // namespace portent
