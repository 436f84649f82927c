// Prints episodes to grade, in a shuffled order and with nothing that says how they were drawn or scored.
//
//   draw_episodes STUDY GRADES.csv SEED WAY=COUNT...
//
// A way is "random", "sensation" (the study's varied list) or a feature, whose highest values are taken. Episodes in
// GRADES.csv are left out. Each line has the two events, the support, the sentence and one occurrence's headlines.

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "mine/mine.hpp"
#include "query/explain.hpp"
#include "query/top.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

using Pair = std::pair<std::string, std::string>;

constexpr std::size_t kPool = 40'000;
constexpr int kMostForAnEvent = 4;

/// Frequent episodes, each as likely as another.
std::vector<Episode> random_pool(const Study& study, std::mt19937_64& random) {
  Progress progress;
  std::vector<Episode> all;
  mine_episodes(study.corpus().sequence, study.thresholds(), Algorithm::Auto, progress, [&](std::vector<Episode> part) {
    return [&all, part = std::move(part)] { all.insert(all.end(), part.begin(), part.end()); };
  });
  std::ranges::shuffle(all, random);
  all.resize(std::min(all.size(), kPool));
  return all;
}

std::vector<Pair> in_order(const Study& study, const std::string& way, std::mt19937_64& random) {
  Progress progress;
  std::vector<Pair> pairs;
  if (way == "sensation") {
    for (const Json& row : rows_json(top_table(study, {.limit = 1900}, progress)))
      pairs.emplace_back(row["antecedent"], row["consequent"]);
    return pairs;
  }
  const std::vector<Episode> pool = random_pool(study, random);
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(pool.size());
  for (std::size_t i = 0; i < pool.size(); ++i) order.emplace_back(0, i);
  if (way != "random") {
    const auto feature = static_cast<std::size_t>(std::ranges::find(kFeatureNames, way) - kFeatureNames.begin());
    const auto found = study.assessor(study.judge()).assess(study.corpus(), pool, progress);
    for (auto& [key, i] : order) key = -found[i].features.at(feature);
  }
  std::ranges::sort(order);
  pairs.reserve(order.size());
  const Strings& names = study.corpus().sequence.names;
  for (const auto& [key, i] : order) pairs.emplace_back(names[pool[i].antecedent], names[pool[i].consequent]);
  return pairs;
}

void print(const Study& study, const Pair& pair) {
  const Explanation found = explain(study, {pair.first, pair.second}, {.posts = 1});
  const EvidencePair& middle = found.occurrences.at(found.occurrences.size() / 2);
  std::cout << pair.first << '\t' << pair.second << '\t' << found.assessment.support << '\t' << found.sentence;
  for (const Evidence* side : {&middle.antecedent, &middle.consequent})
    std::cout << '\t' << study.clock().label(side->tick) << '\t' << dump(side->posts.at(0).text);
  std::cout << '\n';
}

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using namespace portent;
  if (argc < 5) return 2;
  const Study study(argv[1]);
  const Table graded = read_table({argv[2]}, {.wanted = {"antecedent", "consequent"}});
  absl::flat_hash_set<Pair> seen;
  for (std::size_t row = 0; row < graded.rows(); ++row)
    seen.emplace(graded.cell(*graded.find("antecedent"), row), graded.cell(*graded.find("consequent"), row));
  std::mt19937_64 random(std::stoul(argv[3]));
  std::vector<Pair> drawn;
  for (const char* request : std::span(argv + 4, argv + argc)) {
    const Pair way = absl::StrSplit(request, '=');
    const std::size_t end = drawn.size() + std::stoul(way.second);
    std::map<std::string, int> uses;
    for (const Pair& pair : in_order(study, way.first, random)) {
      if (drawn.size() == end) break;
      if (std::max(uses[pair.first], uses[pair.second]) == kMostForAnEvent || !seen.insert(pair).second) continue;
      ++uses[pair.first];
      ++uses[pair.second];
      drawn.push_back(pair);
    }
  }
  std::ranges::shuffle(drawn, random);
  for (const Pair& pair : drawn) print(study, pair);
}
