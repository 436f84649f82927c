#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/scratch.hpp"

namespace portent {
namespace {

constexpr const char* kNews = R"(time,text,link
2021-03-01,Earthquake kills 120 in Peru,http://news.test/1
2021-03-02,Peru earthquake death toll rises to 300,http://news.test/2
2021-03-05,Mayor resigns,
2021-04-10,Earthquake in Chile kills 4,http://news.test/3
2021-04-12,Ten recipes for spring,
2021-04-14,Senator resigns,
2021-05-20,Strong quake hits Japan,http://news.test/4
2021-05-22,Governor resigns,
)";

class When : public testing::Test {
 protected:
  When() {
    scratch_.put("news.csv", kNews);
    output_of("portent run news.csv -o study");
  }
  std::string output_of(const std::string& command) const {
    const auto result = scratch_.shell(command);
    EXPECT_EQ(result.status, 0) << command << "\n" << result.err;
    return result.out;
  }

  Scratch scratch_;
};

TEST_F(When, SaysWhereOnlyTheNumberIsLacking) {
  const auto result = scratch_.shell("portent when study 'a magnitude 7 earthquake hits Japan'");
  EXPECT_NE(result.status, 0);
  EXPECT_NE(result.err.find("with a number of that size. Some come close, and --near lists them."), std::string::npos)
      << result.err;
}

TEST_F(When, ListsEachHappeningWithItsLeadAndItsNumberOfPosts) {
  EXPECT_EQ(output_of("portent when study 'an earthquake'"),
            "time,text,posts,link\n"
            "2021-03-01,Earthquake kills 120 in Peru,2,http://news.test/1\n"
            "2021-04-10,Earthquake in Chile kills 4,1,http://news.test/3\n"
            "2021-05-20,Strong quake hits Japan,1,http://news.test/4\n");
}

TEST_F(When, NearMissesSayWhyTheyDidNotCount) {
  const std::string rows = output_of("portent when study 'an earthquake kills at least 200 people' --near");
  EXPECT_HAS(rows, "news.test/1,counted\n");
  EXPECT_HAS(rows, "news.test/3,other size\n");
}

TEST_F(When, ExplainAndTopCountTheSameDays) {
  const auto explained =
      nlohmann::json::parse(output_of("portent explain study 'an earthquake' 'a politician resigns' --json"));
  EXPECT_EQ(explained["antecedent"], "an earthquake");
  EXPECT_EQ(explained["antecedent_times"], nlohmann::json({"2021-03-01", "2021-04-10", "2021-05-20"}));
  EXPECT_EQ(explained["support"], 3);
  EXPECT_HAS(output_of("portent top study --by support"), "earthquake|strike|,Politician|resign|");
}

TEST_F(When, AnEventThatNoPostReportsIsRefused) {
  const auto result = scratch_.shell("portent when study 'a coup'");
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(result.err, "has no event");
}

TEST_F(When, TheTableOfExtractHoldsThePostsThatStateNothing) {
  output_of("portent extract news.csv -o events.csv && portent run events.csv -o again");
  EXPECT_HAS(scratch_.get("events.csv"), ",none,");
  EXPECT_EQ(scratch_.get("again/index.bin"), scratch_.get("study/index.bin"));
}

TEST_F(When, AnEditedTableIsCountedAsListed) {
  output_of("portent extract news.csv | sed 's/,resign,/,abscond,/' > events.csv");
  EXPECT_HAS(scratch_.shell("portent run events.csv -o edited").err, "counted as listed");
  EXPECT_HAS(output_of("portent when edited 'Politician|abscond|'"), "2021-04-14,Senator resigns,1,\n");
  EXPECT_HAS(scratch_.shell("portent when edited 'an earthquake'").err, "events");
}

}  // namespace
}  // namespace portent
