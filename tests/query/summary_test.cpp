#include "query/summary.hpp"

#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace portent {
namespace {

TEST(LuckSummary, SaysHowManyBeatLuckOrWhyThatCannotBeTold) {
  EXPECT_EQ(luck_summary({}), "");
  EXPECT_HAS(luck_summary({.found = {.episodes = 9}}), "None beats luck");
  EXPECT_HAS(luck_summary({.found = {.episodes = 9, .beat_luck = 1}}), "1 beats luck");
  EXPECT_HAS(luck_summary({.found = {.episodes = 9000, .beat_luck = 1200}}), "1,200 beat luck");
  EXPECT_EQ(luck_summary({.found = {.episodes = 9}, .luck = {.notice = "Too short."}}), "Too short.");
}

}  // namespace
}  // namespace portent
