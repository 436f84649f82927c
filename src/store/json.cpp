#include "store/json.hpp"

#include <nlohmann/json.hpp>

namespace portent {
namespace {

template <class SomeOptions, class Visit>
void for_each_option(SomeOptions& options, Visit visit) {
  visit("min_sup", options.min_sup);
  visit("max_interval", options.max_interval);
  visit("tick", options.tick);
  visit("timezone", options.timezone);
  visit("date_order", options.date_order);
  visit("from", options.from);
  visit("to", options.to);
  visit("time_column", options.time_column);
  visit("text_column", options.text_column);
  visit("weight_column", options.weight_column);
  visit("event_column", options.event_column);
  visit("max_skipped", options.max_skipped);
  visit("columns", options.columns);
  visit("encoding", options.encoding);
  visit("series", options.series);
  visit("series_time", options.series_time);
  visit("kb", options.kb);
  visit("corrections", options.corrections);
  visit("model", options.model);
}

template <class T>
T plain(const T& value) {
  return value;
}
std::int64_t plain(const std::optional<std::int64_t>& value) { return value.value_or(Thresholds{}.min_sup); }

}  // namespace

Json options_json(const Options& options) {
  Json json;
  for_each_option(options, [&](const char* key, const auto& value) { json[key] = plain(value); });
  return json;
}

Options options_from_json(const Json& json) {
  Options options;
  for_each_option(options, [&](const char* key, auto& value) {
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
    list.push_back(std::move(entry));
  }
  return list;
}

Json counts_json(const Extracted& read) {
  std::size_t skipped = 0;
  for (const InputSummary& input : read.inputs) skipped += input.skipped.size();
  const ExtractCounts& counts = read.counts;
  return {{"posts", counts.posts},
          {"skipped", skipped},
          {"outside_period", read.outside_period},
          {"posts_without_event", counts.posts_without_event},
          {"events", counts.events},
          {"not_happened", counts.not_happened},
          {"not_tellable", counts.not_tellable}};
}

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
