#include "study/explore_evidence.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/parallel.hpp"
#include "study/evidence.hpp"
#include "study/explain.hpp"
#include "study/lookup.hpp"

namespace portent {
namespace {

constexpr std::size_t kLeadingPosts = 8;

}  // namespace

void cut_to(Excerpt excerpt, Json& explanation) {
  auto& occurrences = explanation.at("occurrences").get_ref<Json::array_t&>();
  occurrences.resize(std::min(occurrences.size(), excerpt.occurrences));
  Json& misses = explanation.at("misses");
  for (std::size_t i = excerpt.misses; i < misses.size(); ++i) misses[i].erase("antecedent_posts");
}

Json explain_briefly(const Study& study, std::string_view antecedent, std::string_view consequent, Excerpt excerpt) {
  Json json;
  std::array<std::optional<History>, 2> histories;
  parallel_each(3, [&](std::size_t task) {
    if (task == 0) {
      json = explain(study, antecedent, consequent, 0);
    } else {
      histories[task - 1] = find_event(study, task == 1 ? antecedent : consequent);
    }
  });

  Evidence evidence(study, excerpt.posts);
  std::vector<std::pair<Json*, std::span<const PostId>>> gaps;
  const auto want = [&](Json& entry, const std::string& side, const History& history) {
    const Json& times = json.at(side + "_times");
    const auto occurrence = std::lower_bound(times.begin(), times.end(), entry.at(side + "_time")) - times.begin();
    gaps.emplace_back(&entry.at(side + "_posts"), history.posts[occurrence]);
    evidence.want(gaps.back().second);
  };
  cut_to(excerpt, json);
  for (Json& occurrence : json.at("occurrences")) {
    want(occurrence, "antecedent", *histories[0]);
    want(occurrence, "consequent", *histories[1]);
  }
  for (Json& miss : json.at("misses")) {
    if (miss.contains("antecedent_posts")) want(miss, "antecedent", *histories[0]);
  }
  evidence.fetch();
  for (const auto& [gap, posts] : gaps) *gap = evidence.shown(posts);
  return json;
}

Frame evidence_table(const Study& study, std::string_view antecedent, std::string_view consequent) {
  const Json found = explain(study, antecedent, consequent, 1);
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
