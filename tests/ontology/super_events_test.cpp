#include "ontology/super_events.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "meaning/given_terms.hpp"

namespace portent {
namespace {

TEST(SuperEvents, OccurWhereverAMentionThatTheyCoverDoes) {
  const Knowledge knowledge;
  Vocabulary vocabulary{.verbs = {"win", "arrest", "crash", "crash into", "make", "Make statement"}};
  for (const char* cell :
       {"Neil Armstrong", "Buzz Aldrin", "Barack Obama", "Mitt Romney", "Japan", "police", "Politician"}) {
    vocabulary.terms.push_back(coded_term(knowledge, cell));
  }
  std::mt19937 random(5);
  const auto below = [&](std::size_t n) { return static_cast<std::uint32_t>(random() % n); };
  std::vector<Mention> mentions;
  while (mentions.size() < 300) {
    const Triple triple{below(8), below(6), below(8)};
    if (triple.subject + triple.object > 0) mentions.push_back({triple, 1.0F + below(4), below(40)});
  }
  const Generalised result = generalise(knowledge, vocabulary, mentions, 3);
  std::vector<std::map<Tick, float>> found(result.events.size());
  for (const auto [tick, event, weight] : result.occurrences) EXPECT_TRUE(found[event].emplace(tick, weight).second);
  std::set<std::string> names;
  for (std::size_t i = 0; i < found.size(); ++i) {
    std::map<Tick, float> expected;
    for (const Mention& mention : mentions) {
      if (covers(knowledge, result.events[i], vocabulary.event(mention.triple)))
        expected[mention.tick] += mention.weight;
    }
    EXPECT_EQ(found[i], expected) << event_name(result.events[i]);
    EXPECT_GE(expected.size(), 3);
    EXPECT_TRUE(names.insert(event_name(result.events[i])).second);
  }
  for (const char* name : {"Astronaut|win|", "Politician|crash|", "|arrest|Politician"})
    EXPECT_TRUE(names.contains(name)) << name;
  EXPECT_FALSE(names.contains("Agent|win|"));
  EXPECT_FALSE(names.contains("Person|crash|"));
}

TEST(SuperEvents, KeepAnObjectThatTheVerbNeeds) {
  const Knowledge knowledge;
  const Vocabulary vocabulary{
      {{}, coded_term(knowledge, "Apple"), coded_term(knowledge, "Nokia"), coded_term(knowledge, "Japan")},
      {"buy", "sue"}};
  const std::vector<Mention> mentions{{{1, 0, 2}, 1, 1}, {{1, 0, 3}, 1, 2}, {{1, 1, 2}, 1, 1}, {{1, 1, 3}, 1, 2}};
  const Generalised result = generalise(knowledge, vocabulary, mentions, 2);
  ASSERT_EQ(result.events.size(), 1);
  EXPECT_EQ(event_name(result.events[0]), "Apple|sue|");
}

TEST(SuperEvents, OneAtExactlyTheTicksOfAMoreSpecificEventIsDropped) {
  const Knowledge knowledge;
  const Vocabulary vocabulary{{{}, coded_term(knowledge, "Neil Armstrong"), coded_term(knowledge, "Buzz Aldrin")},
                              {"die"}};
  const std::vector<Mention> mentions{{{1, 0, 0}, 1, 1}, {{1, 0, 0}, 1, 2}, {{2, 0, 0}, 1, 3}};
  const Generalised result = generalise(knowledge, vocabulary, mentions, 2);
  std::set<std::string> names;
  for (const Event& event : result.events) names.insert(event_name(event));
  EXPECT_EQ(names, (std::set<std::string>{"Neil Armstrong|die|", "Astronaut|die|"}));
  EXPECT_EQ(result.basic_events, 2);
}

}  // namespace
}  // namespace portent
