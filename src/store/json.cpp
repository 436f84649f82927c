#include "store/json.hpp"

#include <nlohmann/json.hpp>

#include "store/option_table.hpp"

namespace portent {
namespace {

template <class SomeOptions, class Visit>
void for_each_option(SomeOptions& options, Visit visit) {
  for (const OptionSpec& spec : option_table())
    std::visit([&](auto member) { visit(std::string(spec.key), options.*member); }, spec.member);
}

template <class SomeManifest, class Visit>
void for_each_count(SomeManifest& manifest, Visit visit) {
  visit("posts", manifest.intake.counts.posts);
  visit("outside_period", manifest.intake.counts.outside_period);
  visit("posts_without_event", manifest.intake.counts.posts_without_event);
  visit("events", manifest.intake.counts.events);
  visit("not_happened", manifest.intake.counts.not_happened);
  visit("not_tellable", manifest.intake.counts.not_tellable);
  visit("basic_events", manifest.found.basic_events);
  visit("frequent_events", manifest.found.frequent_events);
  visit("episodes", manifest.found.episodes);
  visit("beat_luck", manifest.found.beat_luck);
  visit("links", manifest.found.links);
  visit("follow_ups", manifest.found.follow_ups);
}

template <class T>
T plain(const T& value) {
  return value;
}
std::int64_t plain(const std::optional<std::int64_t>& value) { return value.value_or(Thresholds{}.min_sup); }

Json label_json(const TickLabel& label) {
  return std::visit([](const auto& value) { return Json(value); }, label);
}

TickLabel label_from_json(const Json& json) {
  return json.is_string() ? TickLabel(json.get<std::string>()) : TickLabel(json.get<std::int64_t>());
}

}  // namespace

Json options_json(const Options& options) {
  Json json;
  for_each_option(options, [&](const std::string& key, const auto& value) { json[key] = plain(value); });
  return json;
}

Options options_from_json(const Json& json) {
  Options options;
  for_each_option(options, [&](const std::string& key, auto& value) {
    if (json.contains(key) && !json[key].is_null())
      value = json[key].get<std::remove_cvref_t<decltype(plain(value))>>();
  });
  return options;
}

Json inputs_json(const std::vector<InputSummary>& inputs) {
  Json list = Json::array();
  for (const InputSummary& input : inputs) {
    Json entry{{"name", input.name}, {"rows", input.rows}, {"columns", Json::object()}, {"skipped", Json::array()}};
    for (const auto& [role, column] : input.columns) entry["columns"][role].push_back(column);
    for (const Skipped& row : input.skipped) entry["skipped"].push_back({{"where", row.where}, {"reason", row.reason}});
    for (const auto& [role, column] : input.rivals) entry["rivals"][role].push_back(column);
    if (input.period) {
      const auto end = [&](Seconds time) { return input.period->dated ? Json(iso_time(time)) : Json(time); };
      entry["period"] = {{"first", end(input.period->first)}, {"last", end(input.period->last)}};
    }
    if (input.digest != 0) entry["digest"] = input.digest;
    if (input.repeated > 0) entry["repeated"] = input.repeated;
    if (!input.left_out.empty()) entry["left_out"] = input.left_out;
    list.push_back(std::move(entry));
  }
  return list;
}

InputSummary input_from_json(const Json& json) {
  InputSummary input{.name = json.at("name"), .rows = json.at("rows")};
  for (const auto& [role, columns] : json.at("columns").items()) {
    for (const Json& column : columns) input.columns.emplace_back(role, column);
  }
  for (const Json& row : json.at("skipped")) input.skipped.push_back({row.at("where"), row.at("reason")});
  const Json rivals = json.value("rivals", Json::object());
  for (const auto& [role, columns] : rivals.items()) {
    for (const Json& column : columns) input.rivals.emplace_back(role, column);
  }
  if (json.contains("period")) {
    const Json& period = json["period"];
    const auto time = [](const Json& end) {
      return end.is_string() ? parse_time(end.get<std::string>(), DateOrder::Unknown).value_or(ParsedTime{}).seconds
                             : end.get<Seconds>();
    };
    input.period = {time(period.at("first")), time(period.at("last")), period.at("first").is_string()};
  }
  input.repeated = json.value("repeated", std::size_t{0});
  input.digest = json.value("digest", std::uint32_t{0});
  input.left_out = json.value("left_out", "");
  return input;
}

Json manifest_json(const Manifest& manifest) {
  Json counts{{"posts", 0}, {"skipped", manifest.intake.skipped()}};
  for_each_count(manifest, [&](const char* key, std::uint64_t count) { counts[key] = count; });
  const LuckSearch& search = manifest.luck;
  Json luck{{"calibrated", search.shifts > 0},
            {"shifts", search.shifts},
            {"pairs", search.pairs},
            {"min_hits", search.gate.min_hits},
            {"min_ratio", search.gate.min_ratio},
            {"direction_allowance", search.direction_allowance}};
  if (!search.notice.empty()) luck["notice"] = search.notice;
  return {{"format_version", manifest.format},
          {"portent_version", manifest.portent_version},
          {"settings", options_json(manifest.settings)},
          {"period", {{"first", label_json(manifest.first)}, {"last", label_json(manifest.last)}}},
          {"has_all_posts", manifest.has_all_posts},
          {"counts", counts},
          {"notices", manifest.notices},
          {"sources", manifest.sources},
          {"inputs", inputs_json(manifest.intake.inputs)},
          {"luck", luck}};
}

Manifest manifest_from_json(const Json& json) {
  const Json& luck = json.at("luck");
  Manifest manifest{.format = json.at("format_version"),
                    .portent_version = json.at("portent_version"),
                    .settings = options_from_json(json.at("settings")),
                    .first = label_from_json(json.at("period").at("first")),
                    .last = label_from_json(json.at("period").at("last")),
                    .has_all_posts = json.at("has_all_posts"),
                    .notices = json.at("notices").get<std::vector<std::string>>(),
                    .sources = json.at("sources").get<std::vector<std::string>>(),
                    .luck = {{luck.at("min_hits"), luck.at("min_ratio")},
                             luck.at("shifts"),
                             luck.at("pairs"),
                             luck.value("notice", ""),
                             luck.value("direction_allowance", kLeastDirectionAllowance)}};
  for_each_count(manifest, [&](const char* key, auto& count) { json.at("counts").at(key).get_to(count); });
  for (const Json& input : json.at("inputs")) manifest.intake.inputs.push_back(input_from_json(input));
  return manifest;
}

Json tick_json(const Clock& clock, Tick tick) { return label_json(tick_label(clock, tick)); }

Json rows_json(const Frame& frame) {
  Json rows(frame.rows(), Json::object());
  for (const Column& column : frame.columns) {
    const auto fill = [&]<class Values>(const Values& values) {
      for (std::size_t row = 0; row < values.size(); ++row) rows[row][column.name] = values[row];
    };
    std::visit(fill, column.values);
  }
  return rows;
}

std::string dump(const Json& json, int indent) { return json.dump(indent, ' ', false, Json::error_handler_t::replace); }

}  // namespace portent
