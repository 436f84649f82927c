#include "rank/story.hpp"

#include <gtest/gtest.h>

namespace portent {
namespace {

TEST(Story, IsOneWhereANameOrNearlyTheWholeHeadlineComesAgain) {
  const Term mayor{"Orla Quenardine", TermKind::Name};
  const Term police{"police", TermKind::Noun};
  const StoryMark arrest = story_mark("Police arrest Orla Quenardine", police, mayor);
  EXPECT_TRUE(same_story(arrest, story_mark("Mayor steps down", mayor, {})));
  EXPECT_FALSE(same_story(arrest, story_mark("Police seize smuggled parrots", police, {})));
  const StoryMark flood = story_mark("Floods kill 12 in northern mountain villages", {}, {});
  EXPECT_TRUE(same_story(flood, story_mark("FLOODS KILL 15 IN NORTHERN MOUNTAIN VILLAGES, AGAIN", {}, {})));
  EXPECT_FALSE(same_story(story_mark("", {}, {}), story_mark("", {}, {})));
}

}  // namespace
}  // namespace portent
