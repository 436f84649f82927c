#include "query/watch_json.hpp"

#include <nlohmann/json.hpp>

namespace portent {
namespace {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
std::string text_of_json(const Json& json) { return json.is_null() ? "" : json.get<std::string>(); }

Json alert_json(const Alert& alert) {
  Json posts = Json::array();
  for (const Post& post : alert.posts)
    posts.push_back({{"text", post.text}, {"source", post.source}, {"link", post.link}});
  return {{"id", alert.id},
          {"kind", alert.kind},
          {"text", alert.text},
          {"new", alert.is_new},
          {"timestamp", alert.time},
          {"antecedent_time", text_or_null(alert.antecedent_time)},
          {"closes", text_or_null(alert.closes)},
          {"consequent_time", text_or_null(alert.consequent_time)},
          {"chance", std::isnan(alert.chance) ? Json() : Json(alert.chance)},
          {"scored", alert.is_scored},
          {"posts", posts}};
}

Alert alert_from_json(const Json& json) {
  Alert alert{json.at("id"),
              json.at("kind"),
              json.at("text"),
              json.at("timestamp"),
              text_of_json(json.at("antecedent_time")),
              text_of_json(json.at("closes")),
              text_of_json(json.at("consequent_time")),
              json.at("chance").is_null() ? double{NAN} : json.at("chance").get<double>(),
              json.at("scored")};
  for (const Json& post : json.at("posts"))
    alert.posts.push_back({.text = post.at("text"), .source = post.at("source"), .link = post.at("link")});
  return alert;
}

}  // namespace

Json watch_json(const WatchScore& score) {
  Json alerts = Json::array();
  for (const Alert& alert : score.alerts) alerts.push_back(alert_json(alert));
  return {{"number", score.number},
          {"claim", score.claim},
          {"named", score.named},
          {"before", {{"verdict", score.first_verdict}, {"text", score.first_record}}},
          {"since",
           {{"hits", score.odds.hits},
            {"trials", score.odds.trials},
            {"expected", score.odds.expected},
            {"p_value", score.odds.p_value},
            {"verdict", score.verdict},
            {"text", score.record}}},
          {"whole_verdict", text_or_null(score.whole_verdict)},
          {"alerts", alerts}};
}

Json watches_json(std::span<const WatchScore> scores) {
  Json list = Json::array();
  for (const WatchScore& score : scores) list.push_back(watch_json(score));
  return list;
}

WatchScore watch_from_json(const Json& json) {
  const Json& since = json.at("since");
  WatchScore score{json.at("number"),
                   json.at("claim"),
                   json.at("named"),
                   json.at("before").at("text"),
                   json.at("before").at("verdict"),
                   {since.at("hits"), since.at("trials"), since.at("expected"), since.at("p_value")},
                   since.at("verdict"),
                   since.at("text"),
                   text_of_json(json.at("whole_verdict"))};
  for (const Json& alert : json.at("alerts")) score.alerts.push_back(alert_from_json(alert));
  return score;
}

}  // namespace portent
