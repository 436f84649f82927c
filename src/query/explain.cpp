#include "query/explain.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "core/text.hpp"
#include "ontology/sentence.hpp"
#include "query/claim_odds.hpp"
#include "query/counted_event.hpp"
#include "query/counting.hpp"
#include "query/event_words.hpp"
#include "query/words.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

std::vector<Reason> reasons_for(const Forest& ranker, const Features& features) {
  const Features moves = ranker.contributions(features);
  std::vector<Reason> reasons;
  for (std::uint8_t feature = 0; feature < kFeatureCount; ++feature) {
    if (moves[feature] != 0) reasons.push_back({Feature{feature}, moves[feature]});
  }
  std::ranges::stable_sort(reasons, std::greater(), [](const Reason& reason) { return std::abs(reason.contribution); });
  return reasons;
}

/// "singer|die|" counts only headlines that say "singer". Whoever asks may well mean any musician.
std::optional<NamedEvent> wider_event(const Study& study, const History& history) {
  if (!history.event.wording.empty()) return std::nullopt;
  Event event = history.event;
  for (Term* term : {&event.subject, &event.object}) {
    if (term->kind == TermKind::Noun && term->type != 0)
      *term = {std::string(study.knowledge().class_name(term->type)), TermKind::Class, term->type};
  }
  if (event_name(event) == event_name(history.event)) return std::nullopt;
  // A hint is not worth a close reading.
  if (has_happenings(study, event) && !study.frequent_event(event_name(event))) return std::nullopt;
  const std::optional<History> wider = count_event(study, describe(study.knowledge(), event));
  if (!wider || wider->ticks.size() < 2 * history.ticks.size()) return std::nullopt;
  return named_event(study.knowledge(), {&event, wider->ticks});
}

std::vector<EvidencePair> minimal_evidence(const Study& study, const History& a, const History& b, std::int64_t reach,
                                           Excerpt excerpt) {
  std::vector<Link> links = minimal_occurrences(a.track(), b.track(), reach);
  links.resize(std::min(links.size(), excerpt.occurrences));
  std::vector<OccurrenceOf> wanted;
  for (const Link link : links) {
    wanted.push_back({a, link.antecedent});
    wanted.push_back({b, link.consequent});
  }
  std::vector<Evidence> evidence = fetch_evidence(study, wanted, static_cast<std::size_t>(excerpt.posts));
  std::vector<EvidencePair> pairs;
  pairs.reserve(links.size());
  for (std::size_t i = 0; i < links.size(); ++i)
    pairs.push_back({std::move(evidence[2 * i]), std::move(evidence[2 * i + 1])});
  return pairs;
}

/// Minimal occurrences are defined only for an episode. Any other claim has the trials in which the second event came.
std::vector<EvidencePair> evidence_of_trials(std::span<const ShownTrial> trials) {
  std::vector<EvidencePair> pairs;
  for (const ShownTrial& trial : trials) {
    if (trial.lag && trial.has_posts)
      pairs.push_back({{trial.start, trial.antecedent_posts}, {trial.start + *trial.lag, trial.consequent_posts}});
  }
  return pairs;
}

std::string source_words(const CountedEvent& event) {
  return absl::StrCat(event.words, " (", counted(event.history.ticks.size(), "time"),
                      !event.descriptions.empty() ? ", in the headlines)"
                      : event.series.empty()      ? ", as given)"
                                                  : ", by the series)");
}

/// What the counts alone would not tell a reader.
void add_remarks(const ClaimOdds& found, const CountedEvent& a, const CountedEvent& b,
                 std::vector<std::string>& lines) {
  const std::size_t same_tick = found.only_on_own_tick;
  std::size_t unordered = 0, told_together = 0;
  for (const TimedTrial& trial : found.timing.trials) {
    unordered += trial.is_order_unknown;
    if (trial.consequents.empty()) continue;
    const std::vector<PostId>& posts = a.instances[trial.antecedent].posts;
    told_together += std::ranges::find_first_of(posts, b.instances[trial.consequents[0]].posts) != posts.end();
  }
  if (unordered > 0 && found.window.order != LagWindow::Order::Any) {
    lines.push_back(
        absl::StrCat("The order is unknown in ", counted(unordered, "trial"),
                     ": both events fall on one day or tick, with no clock times to tell. The second counts there."));
  }
  if (same_tick > 0 && found.window.first == 1) {
    lines.push_back(
        absl::StrCat("In ", counted(same_tick, "trial"),
                     " the second event came only on the first one's own day or tick, which this window leaves out."));
  } else if (same_tick > 0 && found.window.order != LagWindow::Order::Any) {
    lines.push_back(absl::StrCat("In ", counted(same_tick, "trial"),
                                 " both came on one day, but the clock times give the other order."));
  }
  if (told_together > 0) {
    lines.push_back(
        absl::StrCat("In ", counted(told_together, "trial"),
                     " one headline tells of both events. News pairs what coincides, which flatters a link."));
  }
}

std::vector<std::string> reading_of(const Claim& claim, const ClaimOdds& found, const CountedEvent& a,
                                    const CountedEvent& b) {
  std::vector<std::string> lines{"First event: " + source_words(a),
                                 "Second event: " + (found.is_run ? "another happening of the first" : source_words(b)),
                                 "Window: " + found.facts.window};
  for (const std::string& spec : claim.own.series) {
    if (const std::string name = split_series(spec).first; name != a.series && name != b.series)
      lines.push_back("The series " + name + " is not used, as neither event names it.");
  }
  lines.insert(lines.end(), claim.remarks.begin(), claim.remarks.end());
  lines.insert(lines.end(), found.remarks.begin(), found.remarks.end());
  add_remarks(found, a, b, lines);
  return lines;
}

}  // namespace

NamedEvent named_event(const Knowledge& knowledge, const Track& track) {
  return {event_name(*track.event), event_sentence(knowledge, *track.event), track.ticks.size()};
}

std::map<std::int64_t, int> Explanation::lags() const {
  std::map<std::int64_t, int> hits;
  for (const ShownTrial& trial : trials) {
    if (trial.is_hit && trial.lag) ++hits[*trial.lag];
  }
  return hits;
}

std::string Explanation::lag_words(std::int64_t lag) const {
  if (lag == 0) return clock.option() == "1d" ? "the same day" : "the same tick";
  return clock.duration(std::abs(lag)) + (lag < 0 ? " before" : "");
}

Claim read_claim(const Study& study, const ClaimText& text) {
  Claim claim = parse_claim(text.antecedent, text.consequent, text.within,
                            [&](std::string_view words) { return is_event_name(study, words); });
  claim.own = text.own;
  return claim;
}

Explanation explain(const Study& study, const Claim& claim, Excerpt excerpt) {
  if (excerpt.posts < 0) throw UsageError("--posts is out of range. Give 0 or more.");
  // Counting is slow, so whatever must be refused is refused first.
  lag_window(claim.window, study.clock(), study.thresholds().reach());
  if (!is_event_name(study, claim.consequent)) event_terms(claim.consequent);
  const CountedEvent a = count_words(study, claim.antecedent, claim.own);
  const CountedEvent b = claim.consequent == claim.antecedent ? a : count_words(study, claim.consequent, claim.own);
  require_happenings(study, claim.antecedent, a);
  require_happenings(study, claim.consequent, b);
  const ClaimOdds found = claim_odds(study, claim, a, b);
  Explanation result{.clock = study.clock(),
                     .first = study.calendar().first(),
                     .last = study.calendar().last(),
                     .antecedent = {a.name(), a.words, a.history.ticks.size()},
                     .consequent = {b.name(), b.words, b.history.ticks.size()},
                     .window = found.window,
                     .sentence = claim_sentence(claim, found, a, b),
                     .reading = reading_of(claim, found, a, b),
                     .edits = a.edits,
                     .verdict = found.verdict,
                     .effect = found.facts.effect,
                     .p_any_window = found.facts.p_any_window,
                     .assessment = found.assessment,
                     .baseline_score = study.ranker().baseline(),
                     .trials = shown_trials(study, found.timing.trials, a, found.is_run ? a : b, excerpt),
                     .unjudged = found.timing.unjudged,
                     .antecedent_ticks = a.history.ticks,
                     .consequent_ticks = b.history.ticks};
  std::ranges::copy_if(b.edits, std::back_inserter(result.edits),
                       [&](const Edit& edit) { return std::ranges::count(a.edits, edit.number, &Edit::number) == 0; });
  if (found.is_episode) result.reasons = reasons_for(study.ranker(), found.assessment.features);
  result.occurrences = found.is_episode ? minimal_evidence(study, a.history, b.history, found.window.last, excerpt)
                                        : evidence_of_trials(result.trials);
  for (const auto& [side, event] : {std::pair("antecedent", &a), std::pair("consequent", &b)}) {
    if (auto wider = wider_event(study, event->history)) result.wider.push_back({side, std::move(*wider)});
  }
  return result;
}

}  // namespace portent
