#include "explorer/timeline.hpp"

#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/scratch.hpp"

namespace portent {
namespace {

std::size_t count(const std::string& text, std::string_view part) {
  return std::vector<std::string_view>(absl::StrSplit(text, part)).size() - 1;
}

TEST(Timeline, JoinsEachHitAndShowsWordsAsText) {
  const Explanation explanation{.first = 0,
                                .last = 100,
                                .antecedent = {"a", "<script>"},
                                .trials = {{10, true, 2}, {50, false}, {90, true, 5}},
                                .antecedent_ticks = {10, 50, 90},
                                .consequent_ticks = {12, 95}};
  Json places;
  const Json json = illustrated_json(explanation);
  for (const Json& shape : json["timeline"]) {
    const Json& look = shape["attributes"];
    places[look["class"].get<std::string>()].push_back(look[shape["tag"] == "line" ? "x2" : "cx"]);
  }
  EXPECT_EQ(places, Json::parse(R"({"rug first": ["10%", "50%", "90%"], "rug second": ["12%", "95%"], "miss": ["50%"],
      "join": ["12%", "95%"], "hit first": ["10%", "90%"], "second": ["12%", "95%"]})"));
  EXPECT_EQ(count(timeline_svg(explanation), "<circle"), 5);
  EXPECT_HAS(timeline_svg(explanation), ">&lt;script&gt;<");
}

TEST(Timeline, StaysSmallHoweverManyTrialsThereAre) {
  Explanation explanation{.first = 0, .last = 100'000};
  for (Tick tick = 0; tick < explanation.last; tick += 2) {
    explanation.antecedent_ticks.push_back(tick);
    explanation.trials.push_back({tick, false});
  }
  const std::string picture = timeline_svg(explanation);
  EXPECT_EQ(count(picture, "<circle"), 1000);
  EXPECT_EQ(count(picture, "<line"), 1000);
}

}  // namespace
}  // namespace portent
