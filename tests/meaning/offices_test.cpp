#include <gtest/gtest.h>

#include "support/headlines.hpp"

namespace portent {
namespace {

std::string class_in(const Event& event) { return std::string(Knowledge().class_name(event.subject.type)); }

TEST(Offices, AKnownLeaderIsAPoliticianUntilTakingOffice) {
  constexpr int kIn2016 = 16'900, kIn2018 = 17'700;
  const auto events = events_of({{"Donald Trump visits Mexico", kIn2016}, {"Donald Trump visits France", kIn2018}});
  EXPECT_EQ(class_in(events[0]), "Politician");
  EXPECT_EQ(class_in(events[1]), "President");
}

TEST(Offices, AnUnknownNameHasItsOfficeFromWhenTheArchiveGivesIt) {
  std::vector<DatedPost> posts;
  for (int day = 0; day < 200; day += 10)
    posts.push_back({day < 100 ? "Marek Dovell visits France" : "President Marek Dovell visits France", day});
  const auto events = events_of(posts);
  EXPECT_EQ(class_in(events.front()), "Politician");
  EXPECT_EQ(class_in(events.back()), "President");
}

}  // namespace
}  // namespace portent
