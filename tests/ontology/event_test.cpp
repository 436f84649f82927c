#include "ontology/event.hpp"

#include <gtest/gtest.h>

#include "ontology/sentence.hpp"
#include "support/headlines.hpp"

namespace portent {
namespace {

Event given(std::string_view text) { return meanings_of(text)[0]; }

TEST(Base, TheBuiltInOneHasOver200000Entities) { EXPECT_GT(Base().entity_count(), 200'000); }

TEST(Events, ReadAsSentences) {
  for (const auto& [name, sentence] :
       std::map<std::string, std::string>{{"earthquake|hit|Japan", "an earthquake hits Japan"},
                                          {"|shoot|police officer", "a police officer is shot"},
                                          {"Company|file for|bankruptcy", "a company files for bankruptcy"},
                                          {"Dow|fall|", "the Dow falls"},
                                          {"Apple|rise|", "shares in Apple rise"},
                                          {"police|arrest|", "police arrest someone"},
                                          {"|injure|person", "people are injured"},
                                          {"Country|sue|Country", "a country sues another country"},
                                          {"United States|shoot down|drone", "the United States shoots down a drone"},
                                          {"Toyota|recall|", "Toyota recalls a product"},
                                          {"Iran|Make statement|Japan", "Iran does “Make statement” to Japan"},
                                          {"Miami Heat|win|", "the Miami Heat win"},
                                          {"Houthis|launch|missile", "the Houthis launch a missile"},
                                          {"Actor|win|Oscar", "an actor wins the Oscar"},
                                          {"rain", "rain"}}) {
    EXPECT_EQ(event_sentence(Knowledge(), given(name)), sentence);
  }
}

TEST(Events, DepthAndSimilarityFollowTheTree) {
  const Knowledge knowledge;
  // Thing, Agent, Person, Astronaut, Neil Armstrong.
  EXPECT_EQ(event_depth(knowledge, given("Neil Armstrong|die|")), 6);
  EXPECT_EQ(event_depth(knowledge, given("Person|die|")), 4);
  EXPECT_EQ(event_depth(knowledge, given("rain")), 1);
  const auto similarity = [&](auto a, auto b) { return event_similarity(knowledge, given(a), given(b)); };
  EXPECT_EQ(similarity("Actor|die|", "Actor|win|"), 1);
  EXPECT_EQ(similarity("Actor|die|", "Country|win|"), 0);
  EXPECT_GT(similarity("Actor|die|", "Comedian|win|"), similarity("Actor|die|", "Politician|win|"));
}

}  // namespace
}  // namespace portent
