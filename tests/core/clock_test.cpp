#include "core/clock.hpp"

#include "support/input.hpp"

namespace portent {
namespace {

TEST(Clock, WeeksStartOnMondayAndTicksHaveWords) {
  const Clock weeks(parse_tick_length("1w"), Zone());
  EXPECT_EQ(weeks.label(weeks.tick(kMorning)), "2012-03-12");
  const Clock quarters(parse_tick_length("15m"), Zone("+05:30"));
  EXPECT_EQ(quarters.label(quarters.tick(kMorning)), "2012-03-13T14:30:00");
  EXPECT_EQ(quarters.duration(6), "90 minutes");
  EXPECT_EQ(quarters.duration(97), "1 day 15 minutes");
  EXPECT_EQ(Clock(parse_tick_length("1h"), Zone()).duration(608), "25 days 8 hours");
  for (const char* text : {"0d", "-1h", "1M", "1.5h", "soon", "99999999999999999999s"})
    EXPECT_HAS(error_of([&] { parse_tick_length(text); }), "--tick");
}

}  // namespace
}  // namespace portent
