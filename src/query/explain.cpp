#include "query/explain.hpp"

#include <algorithm>

#include "chance/variants.hpp"
#include "core/text.hpp"
#include "ontology/sentence.hpp"
#include "query/counting.hpp"
#include "query/lookup.hpp"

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
  const std::optional<History> wider = count_event(study, describe(study.knowledge(), event));
  if (!wider || wider->ticks.size() < 2 * history.ticks.size()) return std::nullopt;
  return named_event(study.knowledge(), {&event, wider->ticks});
}

void add_evidence(Explanation& explanation, const Study& study, const History& a, const History& b, std::int64_t reach,
                  Excerpt excerpt) {
  std::vector<Link> links = minimal_occurrences(a.track(), b.track(), reach);
  links.resize(std::min(links.size(), excerpt.occurrences));
  std::vector<OccurrenceOf> wanted;
  for (const Link link : links) {
    wanted.push_back({a, link.antecedent});
    wanted.push_back({b, link.consequent});
  }
  for (const TrialResult& trial : explanation.trials) {
    if (trial.is_hit() || wanted.size() - 2 * links.size() == excerpt.misses) continue;
    wanted.push_back({a, static_cast<std::size_t>(std::ranges::lower_bound(a.ticks, trial.start) - a.ticks.begin())});
  }
  std::vector<Evidence> evidence = fetch_evidence(study, wanted, static_cast<std::size_t>(excerpt.posts));
  for (std::size_t i = 0; i < links.size(); ++i)
    explanation.occurrences.push_back({std::move(evidence[2 * i]), std::move(evidence[2 * i + 1])});
  std::ranges::move(std::span(evidence).subspan(2 * links.size()), std::back_inserter(explanation.misses));
}

Explanation explain_with(const Study& study, const Assessor& assessor, const History& a, const History& b,
                         Excerpt excerpt) {
  const Calendar& calendar = assessor.calendar;
  const Assessment found = assessor.assess(a.track(), b.track());
  const Odds& odds = found.odds;
  Explanation result{.clock = study.clock(),
                     .first = calendar.first(),
                     .last = calendar.last(),
                     .antecedent = named_event(study.knowledge(), a.track()),
                     .consequent = named_event(study.knowledge(), b.track()),
                     .verdict = verdict(odds, study.clock(), calendar),
                     .assessment = found,
                     .baseline_score = assessor.ranker.baseline(),
                     .reasons = reasons_for(assessor.ranker, found.features),
                     .trials = trial_results(calendar, calendar.trials(a.ticks), b.ticks),
                     .antecedent_ticks = a.ticks,
                     .consequent_ticks = b.ticks};
  result.sentence = episode_sentence(result.antecedent.words, result.consequent.words, study.clock(),
                                     odds.hits > 0 ? found.longest_lag : calendar.reach(), odds.hits, odds.trials);
  for (const auto& [side, history] : {std::pair("antecedent", &a), std::pair("consequent", &b)}) {
    if (auto wider = wider_event(study, *history)) result.wider.push_back({side, std::move(*wider)});
  }
  std::ranges::copy_if(a.ticks, std::back_inserter(result.unjudged),
                       [&](Tick tick) { return calendar.slot(tick) == Calendar::kNoSlot; });
  add_evidence(result, study, a, b, calendar.reach(), excerpt);
  return result;
}

std::int64_t reach_of(const Study& study, const std::optional<ClaimWindow>& window) {
  if (!window) return study.thresholds().reach();
  const auto ticks = study.clock().whole_ticks(window->length);
  if (ticks && *ticks < kMaxInterval) return *ticks;
  throw UsageError("the window " + excerpt(window->words) + " is no whole number of the study's ticks (--tick " +
                   study.clock().option() + "). Give one that is, or run again with another --tick.");
}

}  // namespace

NamedEvent named_event(const Knowledge& knowledge, const Track& track) {
  return {event_name(*track.event), event_sentence(knowledge, *track.event), track.ticks.size()};
}

std::map<std::int64_t, int> Explanation::lags() const {
  std::map<std::int64_t, int> hits;
  for (const TrialResult& trial : trials) {
    if (trial.is_hit()) ++hits[trial.lag];
  }
  return hits;
}

Explanation explain(const Study& study, const Claim& claim, Excerpt excerpt) {
  if (excerpt.posts < 0) throw UsageError("--posts is out of range. Give 0 or more.");
  const std::int64_t reach = reach_of(study, claim.within);
  const History a = look_up_event(study, claim.antecedent);
  const History b = look_up_event(study, claim.consequent);
  if (event_name(a.event) == event_name(b.event))
    throw UsageError("an episode has two different events. Name another.");
  if (reach == study.thresholds().reach()) return explain_with(study, study.assessor(study.judge()), a, b, excerpt);

  // What luck turns up depends on the window, so all pairs are searched again.
  const Calendar calendar = study.calendar_for(reach);
  Progress progress;
  const Sequence& sequence = study.corpus().sequence;
  const Search search = search_all(sequence, calendar, study.thresholds().min_sup, progress);
  const Judge judge(calendar, count_variants_once(search, sequence, reach));
  return explain_with(study, {study.knowledge(), calendar, judge, study.ranker()}, a, b, excerpt);
}

}  // namespace portent
