#include "explorer/claim_page.hpp"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "explorer/markup.hpp"
#include "explorer/timeline.hpp"
#include "files/output_file.hpp"
#include "query/event_words.hpp"
#include "store/output_check.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

std::string element(std::string_view tag, std::string_view text, std::string_view look = "") {
  return absl::StrCat("<", tag, look.empty() ? "" : absl::StrCat(" class=\"", look, "\""), ">", escaped(text), "</",
                      tag, ">");
}

std::string posts_html(const Clock& clock, std::span<const Post> posts) {
  std::string html;
  for (const Post& post : posts) {
    const bool is_web =
        absl::StartsWithIgnoreCase(post.link, "http://") || absl::StartsWithIgnoreCase(post.link, "https://");
    const std::string text = escaped(post.text);
    absl::StrAppend(
        &html, "<p>",
        is_web ? absl::StrCat("<a rel=\"noreferrer\" href=\"", escaped(post.link), "\">", text, "</a>") : text, " ",
        element("cite", absl::StrCat(post.source, post.source.empty() ? "" : ", ", clock.label(clock.tick(post.time)))),
        "</p>");
  }
  return html;
}

std::string bar_row(std::string_view label, double value, double most, std::string_view figure) {
  return absl::StrFormat(
      R"(<tr>%s<td><svg width="100%%" height="14" style="height:14px"><rect width="%.1f%%" height="14" fill="#c4461c"/></svg></td>%s</tr>)",
      element("th", label), 100 * value / most, element("td", figure));
}

std::string charts_html(const Explanation& claim) {
  const Odds& odds = claim.assessment.odds;
  std::string html = absl::StrCat("<h3>Over the archive</h3>", timeline_svg(claim));
  if (odds.trials == 0) return html;
  absl::StrAppend(&html, element("h3", "Hits in " + counted(odds.trials, "trial")), "<table class=\"bars\">",
                  bar_row("What happened", odds.hits, odds.trials, with_commas(odds.hits)));
  if (!std::isnan(odds.expected))
    html += bar_row("What luck would give", odds.expected, odds.trials, absl::StrFormat("%.1f", odds.expected));
  html += "</table>";
  if (claim.lags().empty()) return html;
  html += "<h3>Hits by lag</h3><table class=\"bars\">";
  for (const auto& [lag, hits] : claim.lags())
    html += bar_row(claim.lag_words(lag), hits, odds.hits, with_commas(hits));
  return html + "</table>";
}

std::string trials_html(const Explanation& claim) {
  const Clock& clock = claim.clock;
  std::string html =
      absl::StrCat("<h3>Every trial</h3><table><tr><th>Outcome</th>", element("th", claim.antecedent.words),
                   element("th", claim.consequent.words), "</tr>\n");
  for (const ShownTrial& trial : claim.trials) {
    absl::StrAppend(&html, trial.is_hit ? "<tr class=\"hit\"><th>Hit" : "<tr class=\"miss\"><th>Miss", "</th><td>",
                    element("p", absl::StrCat(clock.label(trial.start), " ", trial.participant), "quiet"),
                    posts_html(clock, trial.antecedent_posts), "</td><td>");
    const std::string outcome =
        trial.lag ? absl::StrCat(clock.label(trial.start + *trial.lag), ": ", claim.lag_words(*trial.lag),
                                 trial.is_order_unknown ? ", order unknown" : "")
                  : absl::StrCat("Not found from ", clock.label(trial.first), " to ", clock.label(trial.last), ".");
    absl::StrAppend(&html, element("p", outcome, "quiet"), posts_html(clock, trial.consequent_posts),
                    trial.nearest_posts.empty() ? "" : element("p", "The nearest headlines:", "quiet"),
                    posts_html(clock, trial.nearest_posts), "</td></tr>\n");
  }
  html += "</table>";
  std::string unjudged;
  for (const Tick tick : claim.unjudged)
    absl::StrAppend(&unjudged, unjudged.empty() ? "Not judged: " : ", ", clock.label(tick));
  return html + element("p", unjudged, "quiet");
}

std::string claim_html(const Explanation& claim, std::string_view asked) {
  std::string html = absl::StrCat("<article>", element("h2", claim.sentence),
                                  element("p", claim.verdict.label, "label"), element("p", claim.verdict.text()),
                                  "<h3>How it was read</h3><ul>", element("li", absl::StrCat("Asked: ", asked)));
  for (const std::string& line : claim.reading) html += element("li", line);
  html += "</ul><h3>Edits</h3><ul>";
  for (const Edit& edit : claim.edits) html += element("li", edit_words(edit));
  return absl::StrCat(html, claim.edits.empty() ? "<li>None</li>" : "", "</ul>", charts_html(claim), trials_html(claim),
                      "</article>\n");
}

/// With only the name of each file of dates.
std::string without_paths(std::string text) {
  for (std::size_t at = text.find(kDatesPrefix); at != std::string::npos; at = text.find(kDatesPrefix, at + 1)) {
    const std::size_t start = at + kDatesPrefix.size();
    const std::size_t slash = text.rfind('/', text.find(", ", start));
    if (slash != std::string::npos && slash >= start && fs::is_directory(text.substr(start, slash + 1 - start)))
      text.erase(start, slash + 1 - start);
  }
  return text;
}

std::string page_command(const Study& study, const PageRequest& request) {
  const ClaimText& claim = request.claim;
  std::string command = "portent explain " + shell_word(fs::weakly_canonical(study.folder() / ".").filename().string());
  const auto add = [&](std::string_view flag, const std::string& value) {
    if (!value.empty()) absl::StrAppend(&command, " ", flag, shell_word(without_paths(value)));
  };
  add("", claim.antecedent);
  add("", claim.consequent);
  for (const std::string& other : request.also) add("--also ", other);
  add("--within ", claim.within);
  for (const std::string& spec : claim.own.series)
    add("--series ", split_series(spec).first + "=" + fs::path(split_series(spec).second).filename().string());
  add("--series-time ", claim.own.series_time);
  if (request.posts != kPostsShown) add("--posts ", absl::StrCat(request.posts));
  add("--note ", request.note);
  return command + " -o claim.html";
}

}  // namespace

std::vector<Explanation> explain_all(const Study& study, const PageRequest& request) {
  std::vector<Explanation> claims{explain(study, read_claim(study, request.claim), {request.posts})};
  for (const std::string& other : request.also)
    claims.push_back(
        explain(study, read_claim(study, {other, "", request.claim.within, request.claim.own}), {request.posts}));
  return claims;
}

std::string claim_page_html(const Study& study, const PageRequest& request, std::span<const Explanation> claims) {
  const Clock& clock = study.clock();
  const IntakeCounts& counts = study.manifest().intake.counts;
  std::string html = absl::StrCat(
      R"(<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">)",
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)",
      element("title", claims[0].sentence), "<style>", embedded("explorer/claim_page.css"), "</style></head><body>\n",
      element("h1", claims.size() == 1 ? "A claim, checked" : counted(claims.size(), "claim") + ", checked"),
      element("p", absl::StrCat(
                       "Against ", counts.posts > 0 ? counted(counts.posts, "post") : counted(counts.events, "event"),
                       " from ", clock.label(claims[0].first), " to ", clock.label(claims[0].last),
                       ". What the archive does not report is not counted, and a link in timing is no cause.")),
      request.note.empty() ? "" : element("p", request.note, "note"));
  const ClaimText& first = request.claim;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    html += claim_html(
        claims[i],
        without_paths(i > 0 ? request.also[i - 1]
                            : absl::StrCat(first.antecedent, first.consequent.empty() ? "" : " → ", first.consequent)));
  }
  return absl::StrCat(html, "<h2>To reproduce this</h2>", element("pre", page_command(study, request)),
                      element("p", "Portent " PORTENT_VERSION, "quiet"), "</body></html>\n");
}

void write_claim_page(const fs::path& path, const Study& study, const PageRequest& request,
                      std::span<const Explanation> claims) {
  if (!absl::EqualsIgnoreCase(path.extension().string(), ".html"))
    throw UsageError("-o " + excerpt(path.string()) + " is no page. Give a name that ends in .html.");
  check_output(path, {study.folder()});
  write_file(path, claim_page_html(study, request, claims));
}

}  // namespace portent
