#include "tables/numbers.hpp"

#include <gtest/gtest.h>

namespace portent {
namespace {

TEST(Numbers, AreReadAsPeopleWriteThem) {
  EXPECT_EQ(parse_number("1,234,567", '.'), 1234567);
  EXPECT_EQ(parse_number("1.234,5", ','), 1234.5);
  EXPECT_EQ(parse_number("2.5M", '.'), 2.5e6);
  EXPECT_EQ(parse_number("$17 924.25", '.'), 17924.25);
  EXPECT_EQ(parse_number("１\u202f２００", '.'), 1200);
  EXPECT_EQ(parse_number("many", '.'), std::nullopt);
  EXPECT_EQ(parse_number("inf", '.'), std::nullopt);
}

}  // namespace
}  // namespace portent
