#include "query/explain.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "chance/variants.hpp"
#include "core/text.hpp"
#include "query/evidence.hpp"
#include "query/lookup.hpp"
#include "query/own_words.hpp"
#include "query/words.hpp"

namespace portent {
namespace {

Json ticks_json(const Clock& clock, std::span<const Tick> ticks) {
  Json list = Json::array();
  for (const Tick tick : ticks) list.push_back(tick_json(clock, tick));
  return list;
}

/// The features that moved the score, the strongest first.
Json reasons_json(const Forest& ranker, const Features& features) {
  const Features moves = ranker.contributions(features);
  std::vector<Feature> order;
  for (std::uint8_t feature = 0; feature < kFeatureCount; ++feature) {
    if (moves[feature] != 0) order.push_back(Feature{feature});
  }
  std::ranges::stable_sort(order, std::greater(), [&](Feature feature) { return std::abs(moves[feature]); });
  Json reasons = Json::array();
  for (const Feature feature : order) {
    reasons.push_back({{"feature", kFeatureNames[feature]},
                       {"words", feature_words(feature)},
                       {"value", features[feature]},
                       {"contribution", moves[feature]}});
  }
  return reasons;
}

/// "singer|die|" counts only headlines that say "singer". Whoever asks may well mean any musician.
void add_wider(Json& json, const Study& study, std::string_view side, const History& history) {
  Event event = history.event;
  for (Term* term : {&event.subject, &event.object}) {
    if (term->kind == TermKind::Noun && term->type != 0)
      *term = {std::string(study.knowledge().class_name(term->type)), TermKind::Class, term->type};
  }
  if (event_name(event) == event_name(history.event)) return;
  const std::optional<History> wider = study.mentions().first_known(study.knowledge(), {event});
  if (!wider || wider->ticks.size() < 2 * history.ticks.size()) return;
  json.push_back({{"side", side},
                  {"event", event_name(event)},
                  {"words", event_sentence(study.knowledge(), event)},
                  {"occurrences", wider->ticks.size()}});
}

void add_odds(Json& json, const Study& study, const Assessor& assessor, const History& a, const History& b) {
  const Assessment found = assessor.assess(a.track(), b.track());
  const Odds& odds = found.odds;
  const Verdict words = verdict(odds, study.clock(), assessor.calendar);
  const std::string first = event_sentence(study.knowledge(), a.event);
  const std::string second = event_sentence(study.knowledge(), b.event);
  json["antecedent_words"] = first;
  json["consequent_words"] = second;
  json["sentence"] =
      episode_sentence(first, second, study.clock(), odds.hits > 0 ? found.longest_lag : assessor.calendar.reach(),
                       odds.hits, odds.trials);
  json["verdict"] = words.text();
  json["verdict_parts"] = {{"short", words.holds ? short_verdict(odds.q_value) : "does not hold"},
                           {"counts", words.counts},
                           {"named_beforehand", words.named_beforehand},
                           {"found_by_searching", words.found_by_searching}};
  json["score"] = found.score;
  json["support"] = found.support;
  json["hits"] = odds.hits;
  json["trials"] = odds.trials;
  json["expected"] = odds.expected;
  json["p_value"] = odds.p_value;
  json["q_value"] = odds.q_value;
  json["follow_up"] = found.follow_up;
  for (std::size_t feature = 0; feature < kFeatureCount; ++feature)
    json["features"][kFeatureNames[feature]] = found.features[feature];
  json["baseline_score"] = study.ranker().baseline();
  json["reasons"] = reasons_json(study.ranker(), found.features);
}

Json explain_with(const Study& study, const Assessor& assessor, const History& a, const History& b, Excerpt excerpt) {
  Json json{{"antecedent", event_name(a.event)}, {"consequent", event_name(b.event)}};
  add_odds(json, study, assessor, a, b);
  json["wider"] = Json::array();
  add_wider(json["wider"], study, "antecedent", a);
  add_wider(json["wider"], study, "consequent", b);

  const Clock& clock = study.clock();
  const Calendar& calendar = assessor.calendar;
  std::vector<Link> links = minimal_occurrences(a.track(), b.track(), calendar.reach());
  links.resize(std::min(links.size(), excerpt.occurrences));
  Json hits = Json::array();
  std::vector<std::size_t> misses;
  std::map<std::int64_t, int> lags;
  for (const Trial& trial : calendar.trials(a.ticks)) {
    const Tick start = calendar.tick(trial.slot);
    const std::int64_t lag = first_lag(start, b.ticks, calendar.reach());
    if (lag == 0) {
      misses.push_back(std::ranges::lower_bound(a.ticks, start) - a.ticks.begin());
    } else {
      hits.push_back(
          {{"antecedent_time", tick_json(clock, start)}, {"consequent_time", tick_json(clock, start + lag)}});
      ++lags[lag];
    }
  }

  Evidence evidence(study, static_cast<std::size_t>(excerpt.posts));
  for (const Link link : links) {
    evidence.want(a.posts[link.antecedent]);
    evidence.want(b.posts[link.consequent]);
  }
  for (const std::size_t miss : std::span(misses).first(std::min(misses.size(), excerpt.misses)))
    evidence.want(a.posts[miss]);
  evidence.fetch();

  json["occurrences"] = json["misses"] = json["lags"] = Json::array();
  for (const auto [i, j] : links) {
    json["occurrences"].push_back({{"antecedent_time", tick_json(clock, a.ticks[i])},
                                   {"consequent_time", tick_json(clock, b.ticks[j])},
                                   {"lag", b.ticks[j] - a.ticks[i]},
                                   {"antecedent_posts", evidence.shown(a.posts[i])},
                                   {"consequent_posts", evidence.shown(b.posts[j])}});
  }
  for (const std::size_t i : misses) {
    json["misses"].push_back({{"antecedent_time", tick_json(clock, a.ticks[i])}});
    if (json["misses"].size() <= excerpt.misses) json["misses"].back()["antecedent_posts"] = evidence.shown(a.posts[i]);
  }
  for (const auto& [lag, count] : lags)
    json["lags"].push_back({{"lag", lag}, {"words", clock.duration(lag)}, {"hits", count}});
  std::vector<Tick> unjudged;
  std::ranges::copy_if(a.ticks, std::back_inserter(unjudged),
                       [&](Tick tick) { return calendar.slot(tick) == Calendar::kNoSlot; });
  json["hit_times"] = std::move(hits);
  json["unjudged_times"] = ticks_json(clock, unjudged);
  json["antecedent_times"] = ticks_json(clock, a.ticks);
  json["consequent_times"] = ticks_json(clock, b.ticks);
  return json;
}

std::int64_t reach_of(const Study& study, std::string_view within) {
  if (within.empty()) return study.thresholds().reach();
  const auto ticks = study.clock().whole_ticks(parse_tick_length(within, "the window"));
  if (ticks && *ticks < kMaxInterval) return *ticks;
  throw UsageError("the window " + excerpt(within) + " is no whole number of the study's ticks (--tick " +
                   study.clock().option() + "). Give one that is, or run again with another --tick.");
}

}  // namespace

Json tick_json(const Clock& clock, Tick tick) {
  return clock.dated() ? Json(clock.label(tick)) : Json(clock.start(tick));
}

Json explain(const Study& study, std::string_view antecedent, std::string_view consequent, Excerpt excerpt,
             std::string_view within) {
  if (excerpt.posts < 0) throw UsageError("--posts is out of range. Give 0 or more.");
  if (consequent.empty()) {
    const Claim claim = split_claim(antecedent);
    if (!claim.consequent.empty())
      return explain(study, claim.antecedent, claim.consequent, excerpt, within.empty() ? claim.within : within);
  }
  const std::int64_t reach = reach_of(study, within);
  const History a = look_up_event(study, antecedent);
  const History b = look_up_event(study, consequent);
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
