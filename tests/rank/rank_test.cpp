#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "rank/assess.hpp"
#include "rank/character.hpp"
#include "rank/granger.hpp"
#include "rank/lineage.hpp"
#include "rank/shortlist.hpp"
#include "rank/variety.hpp"
#include "support/simulation.hpp"

namespace portent {
namespace {

const Knowledge& knowledge() {
  static const Knowledge built_in;
  return built_in;
}

Term any(const char* name) { return {name, TermKind::Class, *knowledge().find_class(name)}; }
Term noun(const char* name) { return {name, TermKind::Noun}; }
Term named(const char* name, const char* type, float fame = 0) {
  return {name, TermKind::Entity, *knowledge().find_class(type), fame};
}

Calendar every_tick(Tick first, Tick last, std::int64_t reach) {
  std::vector<Volume> volumes;
  for (Tick tick = first; tick <= last; ++tick) volumes.push_back({tick, 1});
  return {volumes, Clock(), reach};
}

/// A → C of the paper's example, with `max_interval` 3. Its minimal occurrences are [6, 7] and [11, 13].
Assessment worked_case(const Event& a, const Event& c) {
  const std::vector<Tick> a_ticks{1, 5, 6, 11};
  const std::vector<Tick> c_ticks{4, 7, 8, 13};
  const std::vector<float> a_weights{1, 1, 3, 7};
  const std::vector<float> c_weights{1, 15, 1, 63};
  const std::vector<StoryMark> marks(4);
  const Calendar calendar = every_tick(1, 13, 2);
  const Judge judge(calendar, {});
  const Forest ranker;
  return Assessor{knowledge(), calendar, judge, ranker}.assess({&a, a_ticks, a_weights, marks},
                                                               {&c, c_ticks, c_weights, marks});
}

TEST(Features, ThePapersMatchAWorkedCase) {
  const Features bare = worked_case({.verb = "A"}, {.verb = "C"}).features;
  EXPECT_EQ(bare[kSupport], 2);
  EXPECT_DOUBLE_EQ(bare[kBombAntecedent], (std::log(4) + std::log(8)) / 2);
  EXPECT_DOUBLE_EQ(bare[kBombConsequent], (std::log(16) + std::log(64)) / 2);
  EXPECT_DOUBLE_EQ(bare[kBombDifference], std::log(32) / 2);
  EXPECT_DOUBLE_EQ(bare[kWbv], ((1.0 / 3 + 1.0 / 2) / 2 * std::log(16) + (2.0 / 4 + 2.0 / 4) / 2 * std::log(64)) / 2);
  EXPECT_DOUBLE_EQ(bare[kHlift], 13.0 * 2 / (4 * 4));
  EXPECT_EQ(bare[kHsc], 0);

  // Person has depth 3 and Place 2, and only the root is above both: dep is 3.5 and 4, and the similarities 1 and 0.
  const Features classes = worked_case({any("Person"), "visit", any("Place")}, {any("Person"), "die"}).features;
  EXPECT_DOUBLE_EQ(classes[kHsc], 3.75 * 0.5);
  EXPECT_DOUBLE_EQ(classes[kHlift], bare[kHlift] / 3.75);
}

TEST(Features, OursMatchAWorkedCase) {
  const Event goal{named("Ilsa Corvane", "SoccerPlayer", 0.5F), "score"};
  const Assessment found = worked_case(goal, {any("Actor"), "die"});
  const Features& features = found.features;
  // The trials are at 1, 5 and 11; the last two are hits, each after two ticks. Of eleven windows, those from 2, 3, 5,
  // 6, 7 and 11 hold C.
  ASSERT_EQ(found.odds.trials, 3U);
  EXPECT_DOUBLE_EQ(features[kHitRate], 2.0 / 3);
  EXPECT_EQ(features[kStreak], 2);
  EXPECT_EQ(features[kHits], 2);
  EXPECT_DOUBLE_EQ(features[kRecord], 2.0 / 5);
  EXPECT_EQ(features[kTotalFame], 0.5);
  EXPECT_EQ(features[kLesserConcreteness],
            std::min(features[kConcretenessAntecedent], features[kConcretenessConsequent]));
  EXPECT_DOUBLE_EQ(features[kTightness], 0.5);
  EXPECT_DOUBLE_EQ(features[kBaseRate], 6.0 / 11);
  EXPECT_NEAR(features[kSurprise], 2 * std::log(2 / (18.0 / 11)) + std::log(1 / (15.0 / 11)), 1e-12);
  EXPECT_DOUBLE_EQ(features[kSpread], 8.0 / 13);
  EXPECT_EQ(features[kFameAntecedent], 0.5);
  EXPECT_EQ(features[kFameConsequent], 0);
  EXPECT_EQ(features[kTopicDistance], 1);
  EXPECT_EQ(features[kSameStory], 0);
  EXPECT_EQ(worked_case(goal, {goal.subject, "retire"}).features[kSameStory], 1);
}

TEST(EventCharacter, ACodedHeadingGoesByItsWords) {
  const auto drama = [](const char* heading) {
    return character_of(knowledge(), {any("Country"), heading, any("Country")}).drama;
  };
  EXPECT_GT(drama("Use unconventional violence"), drama("Make a visit"));
  EXPECT_GT(drama("Make a visit"), drama("Make statement"));
  EXPECT_GT(drama("Use conventional military force"), drama("Express intent to use military force"));
}

TEST(EventCharacter, ConcreteDramaticEventsAppealMost) {
  const auto of = [](const Event& event) { return character_of(knowledge(), event); };
  EXPECT_GT(of({any("Actor"), "die"}).appeal(), 4 * of({any("Person"), "die"}).appeal());
  EXPECT_GT(of({any("Actor"), "die"}).drama, of({any("Actor"), "meet"}).drama);
  EXPECT_GT(of({any("Company"), "file for", noun("bankruptcy")}).drama,
            of({any("Company"), "file for", noun("patent")}).drama);
  EXPECT_EQ(of({noun("bus"), "crash into", noun("house")}).drama, of({noun("bus"), "crash"}).drama);
  EXPECT_GT(of({named("Ilsa Corvane", "Mayor", 0.9F), "resign"}).concreteness,
            of({any("Mayor"), "resign"}).concreteness);
  const Spheres bomb = of({noun("bomb"), "explode"}).spheres;
  EXPECT_EQ(topic_distance(bomb, of({noun("gunman"), "kill"}).spheres), 0);
  EXPECT_EQ(topic_distance(bomb, of({noun("flood"), "kill"}).spheres), 0.5);
  EXPECT_EQ(topic_distance(bomb, of({any("Athlete"), "win"}).spheres), 1);
}

TEST(Granger, MatchesStatsmodels) {
  // 1 − the p-value of ssr_ftest in grangercausalitytests, statsmodels 0.15.
  using Ticks = std::vector<Tick>;
  const Ticks a{0, 3, 4, 9, 13, 17, 22, 26, 29};
  const Ticks b{1, 5, 6, 10, 14, 15, 20, 24, 27};
  EXPECT_NEAR(granger(a, b, 0, 29, 2), 0.7455667117243332, 1e-9);
  EXPECT_NEAR(granger(b, a, 0, 29, 2), 0.952260679229876, 1e-9);
  const Ticks c{0, 2, 7, 8, 15, 21, 30, 31, 38, 44, 52, 57, 59};
  const Ticks d{1, 4, 9, 12, 17, 18, 25, 33, 40, 41, 47, 54, 58};
  EXPECT_NEAR(granger(c, d, 0, 59, 6), 0.6475122823741657, 1e-9);
  EXPECT_NEAR(granger(d, c, 0, 59, 6), 0.7487653360652853, 1e-9);
  const Ticks e{5, 40, 77, 130, 131, 200, 260, 310, 390};
  const Ticks f{9, 44, 90, 134, 180, 204, 264, 300, 314, 399};
  EXPECT_NEAR(granger(e, f, 0, 399, 29), 1, 1e-9);
  EXPECT_NEAR(granger(f, e, 0, 399, 29), 0.1456479835054756, 1e-9);
}

TEST(Granger, IsDefinedForConstantSparseAndVastSeries) {
  std::vector<Tick> always(50);
  std::iota(always.begin(), always.end(), 0);
  const std::vector<Tick> some{10, 20, 33};
  EXPECT_EQ(granger(always, some, 0, 49, 3), 0);
  EXPECT_EQ(granger(some, always, 0, 49, 3), 0);
  EXPECT_EQ(granger({}, some, 0, 49, 3), 0);
  EXPECT_EQ(granger(some, some, 0, 49, 3), 0);
  EXPECT_EQ(granger(some, always, 0, 49, 1'000'000'000'000), 0);
  EXPECT_EQ(granger(std::vector<Tick>{7}, std::vector<Tick>{9}, 0, 49, 3), 1);
  const std::vector<Tick> first{1'000'000, 4'000'000, 9'000'000};
  const std::vector<Tick> second{1'005'000, 4'005'000, 9'005'000};
  EXPECT_GT(granger(first, second, 0, 19'000'000, 32'000), 0.99);
}

TEST(Variety, KinAreOneHappeningUnderBroaderOrNarrowerClasses) {
  const auto kin = [](const Event& a, const Event& b) {
    return Kinship(lineage(knowledge(), a)).is_kin(Kinship(lineage(knowledge(), b)));
  };
  EXPECT_TRUE(kin({named("Ilsa Corvane", "Actor"), "die"}, {any("Artist"), "die"}));
  EXPECT_TRUE(kin({noun("bus"), "crash into", noun("house")}, {noun("bus"), "crash"}));
  EXPECT_TRUE(kin({noun("flood"), "kill", any("Person")}, {{}, "kill", any("Person")}));
  EXPECT_TRUE(kin({noun("flood"), "kill"}, {noun("flood"), "strike"}));
  EXPECT_TRUE(kin({noun("plane crash"), "kill"}, {any("Aircraft"), "crash"}));
  EXPECT_TRUE(kin({any("Actor"), "die"}, {any("Celebrity"), "die"}));
  EXPECT_FALSE(kin({noun("gold"), "rise"}, {noun("gold"), "fall"}));
  EXPECT_FALSE(kin({noun("flood"), "kill"}, {{}, "kill", any("Actor")}));
  EXPECT_FALSE(kin({any("Actor"), "die"}, {any("Politician"), "die"}));
  EXPECT_FALSE(kin({any("Actor"), "die"}, {any("Actor"), "marry"}));
  EXPECT_FALSE(kin({.verb = "a|b"}, {.verb = "a|c"}));
}

using Rows = std::vector<std::size_t>;

/// Some leading episodes, and after them thirty that have nothing in common with any other.
class Ranking {
 public:
  Ranking(std::vector<std::pair<std::string, std::string>> leading, double score_of_the_rest)
      : leading_(leading.size()), episodes_(std::move(leading)), score_of_the_rest_(score_of_the_rest) {
    for (int i = 0; i < 30; ++i) episodes_.emplace_back("a" + std::to_string(i) + "||", "b" + std::to_string(i) + "||");
  }

  Rows list(std::size_t limit, OpenSides open = {}) const {
    Rows ranked(episodes_.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    const auto contender = [&](std::size_t row) {
      return Contender{episodes_[row].first, episodes_[row].second, row < leading_ ? 4 : score_of_the_rest_};
    };
    return vary(ranked, contender, limit, open);
  }

 private:
  std::size_t leading_;
  std::vector<std::pair<std::string, std::string>> episodes_;
  double score_of_the_rest_;
};

TEST(Variety, FoldsVariantsAndLimitsEachEventOnAPage) {
  std::vector<std::pair<std::string, std::string>> leading{{"score|Athlete/Ilsa/|", "die|Person/Actor/|"},
                                                           {"score|Athlete/|", "die|Person/|"}};
  for (int i = 0; i < 6; ++i) leading.emplace_back("storm||", std::to_string(i) + "||");
  const Ranking ranking(leading, 4);
  EXPECT_EQ(ranking.list(5), (Rows{0, 2, 3, 8, 9}));
  EXPECT_EQ(ranking.list(5, {.antecedent = false}), (Rows{0, 2, 3, 4, 5}));
  EXPECT_EQ(ranking.list(100).size(), 37);
  EXPECT_EQ(ranking.list(100).back(), 7U);
}

TEST(Variety, GivesWayWhereItWouldMakeThePageDull) {
  std::vector<std::pair<std::string, std::string>> deaths;
  deaths.reserve(8);
  for (int i = 0; i < 8; ++i) deaths.emplace_back(std::to_string(i) + "||", "die|" + std::to_string(i) + "/|");
  EXPECT_EQ(Ranking(deaths, 3.9).list(6), (Rows{0, 1, 2, 3, 8, 9}));
  EXPECT_EQ(Ranking(deaths, 0).list(7), (Rows{0, 1, 2, 3, 4, 5, 6}));
  for (auto& episode : deaths) episode.second = "die|Actor/|";
  EXPECT_LE(Ranking(deaths, 0).list(4).at(2), 8U);
  EXPECT_GE(Ranking(deaths, 0).list(4).at(3), 8U);
}

TEST(Variety, PassesOverAnEchoOfABetterRow) {
  const Ranking ranking(
      {{"score|Ilsa/|", "rise|gold/|"}, {"score|Ilsa/|", "fall|oil/|"}, {"score|Ilsa/|", "die|Actor/|"}}, 4);
  EXPECT_EQ(ranking.list(3), (Rows{0, 2, 3}));
  EXPECT_EQ(Ranking({{"die|Person/Actor/|", "die|Person/|"}}, 0).list(1), Rows{1});
}

TEST(Shortlist, HoldsTheMostPromisingHoweverTheWorkIsSplit) {
  const Simulation archive = simulate({.events = 60, .days = 200});
  Corpus corpus{archive.sequence};
  for (EventId event = 0; event < corpus.sequence.events(); ++event) {
    corpus.events.push_back({any(event % 2 == 0 ? "Actor" : "Athlete"), event % 3 == 0 ? "die" : "win"});
    for (const Tick tick : corpus.sequence.ticks_of(event)) corpus.ticks.push_back(tick);
  }
  corpus.weights.resize(corpus.ticks.size());
  corpus.marks.resize(corpus.ticks.size());
  const Calendar calendar(archive.volumes, Clock(), 6);
  Progress progress;
  const auto shortlist = [&](ShortlistSize size, Share share = {}) {
    return shortlist_all(knowledge(), corpus, calendar, {}, size, progress, share);
  };
  const Shortlist all = shortlist({10'000, 10'000});
  ASSERT_EQ(all.promising.size(), all.all.episodes);
  Shortlist joined;
  with_threads(1, [&] {
    for (const std::size_t part : {2, 0, 1}) joined.add(shortlist({15, 10}, {part, 3}), {15, 10});
  });
  EXPECT_EQ(joined.all.episodes, all.all.episodes);
  for (std::size_t i = 0; i < 15; ++i) EXPECT_EQ(joined.promising.at(i).episode, all.promising[i].episode);
  for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(joined.commonest.at(i).episode, all.commonest[i].episode);
}

}  // namespace
}  // namespace portent
