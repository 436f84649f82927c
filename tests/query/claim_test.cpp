#include "query/claim.hpp"

#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace portent {
namespace {

TEST(Claims, GiveTheirEventsInEitherOrder) {
  for (const char* sentence : {"Whenever a plane crashes, stocks fall.", "stocks fall after a plane crashes",
                               "if a plane crashes then stocks fall", "a plane crashes -> stocks fall"}) {
    const Claim claim = parse_claim(sentence);
    EXPECT_EQ(claim.antecedent, "a plane crashes") << sentence;
    EXPECT_EQ(claim.consequent, "stocks fall") << sentence;
    EXPECT_FALSE(claim.within.has_value()) << sentence;
  }
  EXPECT_HAS(error_of([] { parse_claim("a plane crashes"); }), "only one event");
}

TEST(Claims, HaveTheirOwnWindowUnlessTheCallerGivesOne) {
  const auto seconds = [](const Claim& claim) { return claim.within.value().length.amount; };
  EXPECT_EQ(seconds(parse_claim("when it rains, it pours within two days")), 2 * kDay);
  EXPECT_EQ(seconds(parse_claim("when it rains, it pours the next day")), kDay);
  EXPECT_EQ(seconds(parse_claim("when it rains, it pours within two days", "", "6h")), 6 * kHour);
  EXPECT_EQ(parse_claim("rain", "floods within sight").consequent, "floods within sight");
}

}  // namespace
}  // namespace portent
