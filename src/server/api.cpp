#include "server/api.hpp"

#include <absl/strings/numbers.h>

#include <nlohmann/json.hpp>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "explorer/addition_json.hpp"
#include "explorer/claim_page.hpp"
#include "explorer/evidence_table.hpp"
#include "explorer/live_explorer.hpp"
#include "explorer/report.hpp"
#include "explorer/timeline.hpp"
#include "explorer/watch_feed.hpp"
#include "learn/train.hpp"
#include "pipeline/backtest.hpp"
#include "query/editing.hpp"
#include "query/explanation_json.hpp"
#include "query/top.hpp"
#include "query/watch_json.hpp"
#include "query/watching.hpp"
#include "query/when.hpp"
#include "store/grades.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

/// A request, with the run of the study that answers it.
struct Call {
  const Request& request;
  const Explorer& explorer;
  const std::string& revision;

  const Study& study() const { return explorer.study(); }

  std::string optional(const std::string& name) const {
    const auto found = request.parameters.find(name);
    return found == request.parameters.end() ? "" : found->second;
  }

  std::string required(const std::string& name) const {
    std::string value = optional(name);
    if (value.empty()) throw UsageError(name + " is missing. Give an event, as subject|verb|object.");
    return value;
  }

  std::optional<std::uint32_t> count(const std::string& name) const {
    if (optional(name).empty()) return std::nullopt;
    if (std::uint32_t value = 0; absl::SimpleAtoi(optional(name), &value)) return value;
    throw UsageError(name + " is " + excerpt(optional(name)) + ". Give a whole number.");
  }

  ClaimText claim() const {
    if (!optional("claim").empty()) return {optional("claim"), "", optional("within")};
    return {required("antecedent"), required("consequent"), optional("within")};
  }

  ListQuery list_query() const {
    ListQuery query{{.antecedent = optional("antecedent"),
                     .consequent = optional("consequent"),
                     .hide_follow_ups = optional("hide_follow_ups") == "1",
                     .topics = {optional("topic")},
                     .without = {optional("without")}},
                    optional("q"),
                    {optional("entity"), optional("class"), optional("verb")}};
    if (!optional("by").empty()) query.top.by = optional("by");
    if (optional("beats_luck") == "1") query.top.max_q = kSignificant;
    query.top.limit = count("n");
    return query;
  }
};

Reply json_reply(const Json& json) { return {dump(json)}; }
Reply csv_reply(const Frame& frame) { return {to_csv(frame), "text/csv; charset=utf-8"}; }

Reply get_study(const Call& call) {
  Json json = call.explorer.overview();
  json["revision"] = call.revision;
  return json_reply(json);
}

Reply get_explanation(const Call& call) {
  const std::size_t shown = call.count("shown").value_or(UINT32_MAX);
  const Explanation found = explain(call.study(), read_claim(call.study(), call.claim()), {kPostsShown, shown, shown});
  return json_reply(call.optional("timeline") == "1" ? illustrated_json(found) : explanation_json(found));
}

Reply get_claim_page(const Call& call) {
  const PageRequest request{.claim = call.claim(), .note = call.optional("note")};
  return {claim_page_html(call.study(), request, explain_all(call.study(), request)), "text/html; charset=utf-8"};
}

/// An object with no list or object in it. Anything else is refused with `fault`.
Json flat_body(const Call& call, const char* fault) {
  const auto flat = [&](int depth, Json::parse_event_t, Json&) { return depth > 1 ? throw UsageError(fault) : true; };
  Json body = Json::parse(call.request.body, flat, false);
  if (!body.is_object()) throw UsageError(fault);
  return body;
}

Reply post_edit(const Call& call) {
  constexpr const char* kFault =
      "the body is no edit. Send an object with event and one of strike, add, move (with to) and name; or with undo.";
  const Json body = flat_body(call, kFault);
  try {
    EditRequest request{body.value("event", ""), body.value("strike", ""), body.value("add", ""),
                        body.value("move", ""),  body.value("to", ""),     body.value("name", "")};
    if (body.contains("undo")) request.undo = body["undo"].get<std::int64_t>();
    return json_reply(edits_json(edit_study(call.study(), request)));
  } catch (const Json::type_error&) {
    throw UsageError(kFault);
  }
}

Reply get_happenings(const Call& call) {
  return json_reply(rows_json(list_happenings(call.study(), call.required("event"), true).table));
}

Reply get_grades(const Call& call) {
  Json list = Json::array();
  for (const Grade& grade : read_grades(call.study())) {
    list.push_back({{"antecedent", grade.antecedent}, {"consequent", grade.consequent}, {"grade", grade.grade}});
    if (call.optional("words") != "1") continue;
    list.back()["antecedent_words"] = call.explorer.words(grade.antecedent);
    list.back()["consequent_words"] = call.explorer.words(grade.consequent);
  }
  return json_reply(list);
}

Reply post_grade(const Call& call) {
  constexpr const char* kFault =
      "the body is no grade. Send an object with antecedent, consequent, and grade: 0 to 4, or null.";
  Json body = flat_body(call, kFault);
  if (!body.contains("grade") || !body["antecedent"].is_string() || !body["consequent"].is_string())
    throw UsageError(kFault);
  const Json& grade = body["grade"];
  if (!grade.is_null() && (!grade.is_number_unsigned() || grade > INT_MAX)) throw UsageError(kFault);
  set_grade(call.study(), body["antecedent"].get<std::string>(), body["consequent"].get<std::string>(),
            grade.is_null() ? std::nullopt : std::optional(grade.get<int>()));
  return get_grades(call);
}

Reply post_retrain(const Call& call) {
  Progress progress;
  const Frame before = top_table(call.study(), {}, progress);
  const Study ranked = retrain_study(call.study(), report_html, progress);
  const Frame after = top_table(ranked, {}, progress);
  return json_reply({{"grades", read_grades(ranked).size()},
                     {"moved", before.get<Strings>("sentence").bytes != after.get<Strings>("sentence").bytes}});
}

Reply post_posts(const Call& call) {
  Progress progress;
  return json_reply(addition_json(add_posted(call.study(), call.request.body, progress)));
}

Reply get_watches(const Call& call) {
  Progress progress;
  return json_reply(watches_json(watch_report(call.study(), progress)));
}

Reply get_watch_feed(const Call& call) {
  Progress progress;
  return {watch_feed(call.study(), watch_report(call.study(), progress)), "application/atom+xml; charset=utf-8"};
}

Reply post_watch(const Call& call) {
  constexpr const char* kFault =
      "the body is no claim. Send an object with claim, or antecedent and consequent; or with remove.";
  const Json body = flat_body(call, kFault);
  try {
    const ClaimText claim{body.value("claim", body.value("antecedent", "")), body.value("consequent", ""),
                          body.value("within", "")};
    if (claim.antecedent.empty() != body.contains("remove")) throw UsageError(kFault);
    Progress progress;
    if (!claim.antecedent.empty()) watch_claim(call.study(), claim, progress);
    if (body.contains("remove")) remove_watch(call.study(), body["remove"].get<std::int64_t>());
  } catch (const Json::type_error&) {
    throw UsageError(kFault);
  }
  return get_watches(call);
}

Reply get_backtest(const Call& call) {
  if (call.optional("as_of").empty()) throw UsageError("as_of is missing. Give a date, such as 2012-03-13.");
  Progress progress;
  return json_reply(rows_json(backtest(call.study(), call.optional("as_of"), call.list_query().top, progress)));
}

const std::map<std::string, Reply (*)(const Call&)> kRoutes{
    {"GET /api/study", get_study},
    {"GET /api/episodes", [](const Call& call) { return json_reply(call.explorer.list(call.list_query())); }},
    {"GET /api/episodes.csv", [](const Call& call) { return csv_reply(call.explorer.table(call.list_query())); }},
    {"GET /api/explain", get_explanation},
    {"GET /api/evidence.csv",
     [](const Call& call) { return csv_reply(evidence_table(call.study(), read_claim(call.study(), call.claim()))); }},
    {"GET /api/variants",
     [](const Call& call) {
       return json_reply(call.explorer.variants(call.required("antecedent"), call.required("consequent")));
     }},
    {"GET /api/event", [](const Call& call) { return json_reply(call.explorer.event(call.required("event"))); }},
    {"GET /api/when", get_happenings},
    {"GET /api/complete", [](const Call& call) { return json_reply(call.explorer.completions(call.optional("q"))); }},
    {"GET /api/claim.html", get_claim_page},
    {"GET /api/edits", [](const Call& call) { return json_reply(edits_json(edit_study(call.study(), {}))); }},
    {"POST /api/edits", post_edit},
    {"POST /api/posts", post_posts},
    {"GET /api/watches", get_watches},
    {"GET /api/watches.atom", get_watch_feed},
    {"POST /api/watches", post_watch},
    {"GET /api/backtest", get_backtest},
    {"GET /api/grades", get_grades},
    {"POST /api/grades", post_grade},
    {"POST /api/retrain", post_retrain}};

/// Each embedded file, and its type.
const std::map<std::string, std::pair<const char*, const char*>> kAssets{
    {"GET /", {"web/index.html", "text/html; charset=utf-8"}},
    {"GET /app.js", {"web/app.js", "text/javascript; charset=utf-8"}},
    {"GET /app.css", {"web/app.css", "text/css; charset=utf-8"}}};

}  // namespace

Reply error_reply(int status, const std::string& message) {
  return {.body = dump({{"error", message}}), .status = status};
}

Api::Api(const std::filesystem::path& study) : live_(std::make_shared<LiveExplorer>(study)) { live_->current(); }

void Api::warm() const {
  try {
    live_->current().explorer->warm();
  } catch (const std::exception&) {
    return;  // The request that needs the damaged part will report it.
  }
}

Reply Api::answer(const Request& request) const {
  const std::string key = request.method + " " + request.path;
  if (const auto asset = kAssets.find(key); asset != kAssets.end())
    return {std::string(embedded(asset->second.first)), asset->second.second};
  const auto route = kRoutes.find(key);
  if (route == kRoutes.end()) return error_reply(404, "there is no " + excerpt(key) + ". See docs/explorer.md.");
  try {
    const auto [explorer, revision] = live_->current();
    return route->second({request, *explorer, revision});
  } catch (const UsageError& error) {
    return error_reply(400, error.what());
  } catch (const Error& error) {
    return error_reply(422, error.what());
  } catch (const std::exception& error) {
    return error_reply(500, error.what());
  }
}

}  // namespace portent
