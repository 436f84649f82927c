#include "happenings/plain_words.hpp"

#include <gtest/gtest.h>

#include "happenings/amounts.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

Description read(std::string_view words) { return describe_words(Knowledge(), words).value(); }

bool has_slot(const Description& description, SlotRole role, std::string_view lemma) {
  return std::ranges::any_of(description.slots,
                             [&](const EventSlot& slot) { return slot.role == role && slot.lemma == lemma; });
}

TEST(PlainWords, WordingsOfOneTripleAreOneEvent) {
  for (const char* words : {"the Fed cuts interest rates", "Federal Reserve lowers rates", "the fed slashes rates"}) {
    EXPECT_EQ(event_name(read(words).event), "Federal Reserve|cut|interest rate") << words;
    EXPECT_FALSE(read(words).says_more()) << words;
  }
}

TEST(PlainWords, EveryWordBeyondTheTripleIsKept) {
  EXPECT_TRUE(has_slot(read("a Japanese prime minister resigns"), SlotRole::Setting, "japan"));
  EXPECT_TRUE(has_slot(read("a suicide bombing in Pakistan"), SlotRole::Modifier, "suicide"));
  EXPECT_TRUE(has_slot(read("gold hits a record high"), SlotRole::Other, "record"));
  EXPECT_TRUE(read("a mass shooting").says_more());
}

TEST(PlainWords, SizesBecomeBounds) {
  const Bound toll = read("a plane crash kills 100 or more people").bounds.at(0);
  EXPECT_EQ(toll.unit, kToll);
  EXPECT_EQ(toll.least, 100);
  EXPECT_GT(read("an attack kills more than 100 people").bounds.at(0).least, 100);
  EXPECT_EQ(read("an earthquake of magnitude 8 or more").bounds.at(0).unit, kMagnitude);
  EXPECT_EQ(read("stocks fall by 2%").bounds.at(0).unit, kPercent);
}

TEST(PlainWords, SomeoneAsksForNoOneInParticular) {
  EXPECT_EQ(read("a flood kills someone").event.object.kind, TermKind::Absent);
}

TEST(PlainWords, AHyphenatedNoDeniesNothing) {
  EXPECT_TRUE(has_slot(read("a government loses a no-confidence vote"), SlotRole::Verb, "lose"));
}

TEST(PlainWords, AWordThatCannotBeCountedIsNamed) {
  EXPECT_HAS(error_of([] { read("Israel or the US strikes Iran"); }), "\"or\"");
  EXPECT_HAS(error_of([] { read("the Fed does not cut rates"); }), "\"not\"");
}

}  // namespace
}  // namespace portent
