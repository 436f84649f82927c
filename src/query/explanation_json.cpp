#include "query/explanation_json.hpp"

#include <nlohmann/json.hpp>

namespace portent {
namespace {

template <class Items, class Convert>
Json list_of(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json odds_json(const Explanation& explanation) {
  const Assessment& found = explanation.assessment;
  const Verdict& verdict = explanation.verdict;
  Json json{{"antecedent", explanation.antecedent.name},
            {"consequent", explanation.consequent.name},
            {"antecedent_words", explanation.antecedent.words},
            {"consequent_words", explanation.consequent.words},
            {"sentence", explanation.sentence},
            {"verdict", verdict.text()},
            {"verdict_parts",
             {{"short", verdict.label},
              {"counts", verdict.counts},
              {"effect", verdict.effect},
              {"named_beforehand", verdict.named_beforehand},
              {"found_by_searching", verdict.found_by_searching}}},
            {"score", found.score},
            {"support", found.support},
            {"hits", found.odds.hits},
            {"trials", found.odds.trials},
            {"expected", found.odds.expected},
            {"p_value", found.odds.p_value},
            {"q_value", found.odds.q_value},
            {"p_any_window", explanation.p_any_window},
            {"effect", nullptr},
            {"window",
             {{"first", explanation.window.first},
              {"last", explanation.window.last},
              {"words", window_words(explanation.window, explanation.clock)}}},
            {"reading", explanation.reading},
            {"edits", edits_json(explanation.edits)},
            {"follow_up", found.follow_up}};
  if (const auto& effect = explanation.effect)
    json["effect"] = {{"ratio", effect->ratio}, {"low", effect->low}, {"high", effect->high}};
  for (std::size_t feature = 0; feature < kFeatureCount; ++feature)
    json["features"][kFeatureNames[feature]] = found.features[feature];
  json["baseline_score"] = explanation.baseline_score;
  json["reasons"] = list_of(explanation.reasons, [&](const Reason& reason) {
    return Json{{"feature", kFeatureNames[reason.feature]},
                {"words", feature_words(reason.feature)},
                {"value", found.features[reason.feature]},
                {"contribution", reason.contribution}};
  });
  return json;
}

Json trial_json(const Clock& clock, const ShownTrial& trial) {
  Json json{{"antecedent_time", tick_json(clock, trial.start)},
            {"outcome", trial.is_hit ? "hit" : "miss"},
            {"window", ticks_json(clock, std::array{trial.first, trial.last})},
            {"consequent_time", trial.lag ? tick_json(clock, trial.start + *trial.lag) : Json()},
            {"lag", trial.lag ? Json(*trial.lag) : Json()},
            {"order_unknown", trial.is_order_unknown}};
  if (!trial.participant.empty()) json["participant"] = trial.participant;
  if (!trial.has_posts) return json;
  json["antecedent_posts"] = posts_json(clock, trial.antecedent_posts);
  json["consequent_posts"] = posts_json(clock, trial.consequent_posts);
  json["nearest_posts"] = posts_json(clock, trial.nearest_posts);
  return json;
}

}  // namespace

Json explanation_json(const Explanation& explanation) {
  const Clock& clock = explanation.clock;
  Json hits = Json::array();
  Json misses = Json::array();
  for (const ShownTrial& trial : explanation.trials) {
    Json entry{{"antecedent_time", tick_json(clock, trial.start)}};
    if (trial.lag) entry["consequent_time"] = tick_json(clock, trial.start + *trial.lag);
    if (!trial.is_hit && trial.has_posts) entry["antecedent_posts"] = posts_json(clock, trial.antecedent_posts);
    (trial.is_hit ? hits : misses).push_back(std::move(entry));
  }

  Json json = odds_json(explanation);
  json["wider"] = list_of(explanation.wider, [](const WiderEvent& wider) {
    Json entry{{"side", wider.side}};
    entry.update(event_json(wider.event));
    return entry;
  });
  json["lags"] = list_of(explanation.lags(), [&](const auto& lag) {
    return Json{{"lag", lag.first}, {"words", explanation.lag_words(lag.first)}, {"hits", lag.second}};
  });
  json["trial_list"] = list_of(explanation.trials, [&](const ShownTrial& trial) { return trial_json(clock, trial); });
  json["misses"] = std::move(misses);
  json["occurrences"] = list_of(explanation.occurrences, [&](const EvidencePair& pair) {
    return Json{{"antecedent_time", tick_json(clock, pair.antecedent.tick)},
                {"consequent_time", tick_json(clock, pair.consequent.tick)},
                {"lag", pair.lag()},
                {"antecedent_posts", posts_json(clock, pair.antecedent.posts)},
                {"consequent_posts", posts_json(clock, pair.consequent.posts)}};
  });
  json["hit_times"] = std::move(hits);
  json["unjudged_times"] = ticks_json(clock, explanation.unjudged);
  json["antecedent_times"] = ticks_json(clock, explanation.antecedent_ticks);
  json["consequent_times"] = ticks_json(clock, explanation.consequent_ticks);
  return json;
}

Json edits_json(std::span<const Edit> edits) {
  return list_of(edits, [](const Edit& edit) {
    return Json{{"number", edit.number},
                {"action", kEditActions[static_cast<int>(edit.action)]},
                {"event", edit.event},
                {"words", edit_words(edit)}};
  });
}

Json event_json(const NamedEvent& event) {
  return {{"event", event.name}, {"words", event.words}, {"occurrences", event.occurrences}};
}

Json posts_json(const Clock& clock, std::span<const Post> posts) {
  return list_of(posts, [&](const Post& post) {
    return Json{{"time", clock.moment(post.time)}, {"text", post.text}, {"weight", post.weight},
                {"source", post.source},           {"link", post.link}, {"id", std::to_string(post.key)}};
  });
}

Json ticks_json(const Clock& clock, std::span<const Tick> ticks) {
  return list_of(ticks, [&](Tick tick) { return tick_json(clock, tick); });
}

}  // namespace portent
