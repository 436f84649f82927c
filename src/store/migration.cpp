#include "store/migration.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "store/episodes.hpp"
#include "store/post.hpp"

namespace portent {
namespace {

/// The files that were read. Each series is listed after the inputs proper.
Json input_names(const Json& manifest) {
  const Json& inputs = manifest.at("inputs");
  const std::size_t series = manifest.at("settings").at("series").size();
  Json names = Json::array();
  for (std::size_t i = 0; i + series < inputs.size(); ++i) names.push_back(inputs[i].at("name"));
  return names;
}

}  // namespace

Json Migration::manifest(Json json) const {
  for (const char* count : {"links", "follow_ups"}) json.at("counts").emplace(count, 0);
  if (format_ > 1) return json;
  json["has_all_posts"] = false;
  // Release 0.1.0 wrote neither.
  if (!json.contains("sources")) json["sources"] = input_names(json);
  if (!json.contains("notices")) json["notices"] = Json::array();
  return json;
}

Frame Migration::posts(Frame rows) const {
  if (format_ > 1) return rows;
  rows.add<Integers>("id", std::views::iota(std::size_t{0}, rows.rows()), [&](std::size_t row) {
    return post_key(time_at(rows, row), rows.get<Strings>("text")[row], rows.get<Strings>("link")[row]);
  });
  return rows;
}

Frame Migration::episodes(Frame rows) const {
  if (format_ > 1 || std::ranges::count(rows.columns, kFeatureNames[kRecord], &Column::name) > 0) return rows;
  std::vector<Features> features = read_features(rows, kRecord);
  for (Features& row : features) migrate_features(row, kRecord);
  auto place = std::ranges::find(rows.columns, "follow_up", &Column::name);
  for (std::size_t feature = kRecord; feature < kFeatureCount; ++feature) {
    Reals values;
    values.reserve(features.size());
    for (const Features& row : features) values.push_back(row[feature]);
    place = rows.columns.insert(place, {std::string(kFeatureNames[feature]), std::move(values)}) + 1;
  }
  return rows;
}

std::size_t migrate_features(Features& features, std::size_t given) {
  if (given < kRecord || given == kFeatureCount) return given;
  add_derived(features);
  return kFeatureCount;
}

}  // namespace portent
