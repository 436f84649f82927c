#include "chance/binomial.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace portent {
namespace {

TEST(BinomialTail, IsTheSumOfItsTermsAndNeverZero) {
  EXPECT_NEAR(binomial_tail(5, 6, 3), 7.0 / 64, 1e-15);
  EXPECT_NEAR(binomial_tail(1, 1000, 1), 1 - std::pow(0.999, 1000), 1e-12);
  EXPECT_NEAR(binomial_tail(40, 40, 4) / 1e-40, 1, 1e-12);
  EXPECT_EQ(binomial_tail(0, 6, 3), 1);
  EXPECT_GT(binomial_tail(900'000, 1'000'000, 10), 0);
  EXPECT_GT(binomial_tail(2, 6, 0), 0);
}

}  // namespace
}  // namespace portent
