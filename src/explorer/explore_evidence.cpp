#include "explorer/explore_evidence.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "query/evidence.hpp"
#include "query/explain.hpp"
#include "query/lookup.hpp"

namespace portent {
namespace {

constexpr std::size_t kLeadingPosts = 8;

}  // namespace

Frame evidence_table(const Study& study, std::string_view antecedent, std::string_view consequent) {
  const Json found = explain(study, antecedent, consequent, {1});
  std::vector<Json> rows(found["occurrences"].begin(), found["occurrences"].end());
  rows.insert(rows.end(), found["misses"].begin(), found["misses"].end());
  std::ranges::stable_sort(rows, std::less(), [](const Json& row) -> const Json& { return row["antecedent_time"]; });
  Frame frame;
  frame.add<Strings>("outcome", rows, [](const Json& row) { return row.contains("lag") ? "followed" : "miss"; });
  frame.add<Reals>("lag", rows, [](const Json& row) { return row.value("lag", double{NAN}); });
  const auto add = [&](const std::string& name, const std::string& path) {
    frame.add<Strings>(name, rows, [&](const Json& row) {
      const Json value = row.value(Json::json_pointer(path), Json(""));
      return value.is_string() ? value.get<std::string>() : value.dump();
    });
  };
  for (const std::string side : {"antecedent", "consequent"}) {
    add(side + "_time", "/" + side + "_time");
    for (const char* part : {"text", "source", "link"})
      add(absl::StrCat(side, "_", part), absl::StrCat("/", side, "_posts/0/", part));
  }
  return frame;
}

Json leading_posts(const Study& study, const History& history) {
  std::vector<std::size_t> chosen(history.ticks.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t i) { return history.weights[i]; });
  chosen.resize(std::min(chosen.size(), kLeadingPosts));
  std::ranges::sort(chosen);
  Evidence evidence(study, 1);
  for (const std::size_t i : chosen) evidence.want(history.posts[i]);
  evidence.fetch();
  Json list = Json::array();
  for (const std::size_t i : chosen)
    list.push_back({{"time", tick_json(study.clock(), history.ticks[i])}, {"posts", evidence.shown(history.posts[i])}});
  return list;
}

}  // namespace portent
