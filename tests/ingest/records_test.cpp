#include "support/input.hpp"
#include "support/shared_data.hpp"

namespace portent {
namespace {

TEST_F(Input, AFewBadRowsAreListedAndManyStopTheRun) {
  const Records records = read("time,text\n" + rows(40) + "soon,x\n");
  EXPECT_EQ(records.size(), 40U);
  ASSERT_EQ(records.inputs[0].skipped.size(), 1U);
  EXPECT_HAS(records.inputs[0].skipped[0].where, "in.csv:42");
  EXPECT_HAS(failure("time,text\n" + rows(20) + "soon,x\nlater,y\n"),
             "2 of 22 rows cannot be read. To go on without them, add --max-skipped 10.");
  options.max_skipped = 10;
  EXPECT_EQ(read("time,text\n" + rows(20) + "soon,x\nlater,y\n").size(), 20U);
}

TEST_F(Input, UndatedRowsAreListedAndStopTheRunOnlyIfMostAre) {
  const Records records = read("time,text\n" + rows(3) + ",A podcast\nnull,A quiz\n");
  EXPECT_EQ(records.size(), 3U);
  EXPECT_HAS(records.inputs[0].skipped.at(1).reason, "has no date");
  EXPECT_HAS(failure("time,text\n" + rows(1) + ",A podcast\n,A quiz\n"), "in.csv:3: the row has no date");
}

TEST_F(Input, AStrayDateIsListedAndDoesNotStretchThePeriod) {
  const std::string content = "time,text\n" + rows(30) + "1980-01-01,x\n" + rows(30);
  const Records records = read(content);
  EXPECT_EQ(records.size(), 60U);
  EXPECT_HAS(records.inputs[0].skipped.at(0).where, "in.csv:32");
  options.from = "1980-01-01";
  options.to = "2016-03-10";
  EXPECT_EQ(read(content).size(), 5U);
}

TEST_F(Input, AYearOrAMonthAsALimitIsMeantWhole) {
  const std::string content = "time,text\n2011-12-31 23:59,a\n2012-01-01,b\n2012-02-29 23:59,c\n2012-03-01,d\n";
  options.from = "2012";
  options.to = "2012-02";
  EXPECT_EQ(read(content).text, (std::vector<std::string_view>{"b", "c"}));
}

TEST_F(Input, MissingPartsAndLimitsAreNamed) {
  EXPECT_HAS(failure(""), "in.csv:1: the file is empty");
  EXPECT_HAS(failure("time,text\n"), "no rows");
  EXPECT_HAS(failure("when,text\nx,y\n"), "in.csv:1: there is no time column. The columns are \"when\", \"text\"");
  EXPECT_HAS(failure("time,words\n2012-03-13,y\n"), "--text-column");
  EXPECT_HAS(failure("time,text\n2012-03-13," + std::string(kMaxPostBytes + 1, 'x')),
             "in.csv:2: the text is longer than the limit");
  EXPECT_HAS(failure("time,text\n2012-03-13," + std::string(3 << 20, 'x')),
             "in.csv:2: the row is longer than the limit");
  EXPECT_HAS(failure(std::string(100'000, '[') + std::string(100'000, ']'), "a.json"), "nested deeper");
  EXPECT_HAS(failure("[\n{\"a\": 1},\n{\"a\" 2}\n]", "a.json"), "a.json:3: this is not valid JSON");
}

TEST_F(Input, LinesOfEventsAreTicks) {
  EXPECT_EQ(read("1 2\r\n\r\n02 x\r\n", "a.dat").time, (std::vector<Seconds>{1, 1, 3, 3}));
  const Records timed = read("@ITEM=1=smoke\n# a remark\n1 2|5\n2|90\n", "spmf.txt");
  EXPECT_EQ(timed.time, (std::vector<Seconds>{5, 5, 90}));
  EXPECT_EQ(timed.events.names()[timed.event[0]], "smoke");
  EXPECT_HAS(failure("1|5\n2\n", "a.dat"), "a.dat:2");
  EXPECT_EQ(read("1 2:9:4 5\n3:7:7\n", "utilities.txt").events.names().bytes, "123");
  EXPECT_HAS(failure("1 -1 2 3 -1 -2\n", "sequences.txt"), "a database of sequences");
}

TEST_F(Input, OverlappingExportsCountAPostOnceAndKeepWhatOneFileRepeats) {
  const std::string early = scratch.put("a.csv", "time,text,shares\n2012-03-12,a,1\n2012-03-13,b,1\n2012-03-13,b,1\n");
  const std::string late = scratch.put("b.jsonl", R"({"created_at":"2012-03-13","text":"b","retweet_count":9}
{"created_at":"2012-03-13","text":"c"}
{"created_at":"2012-03-14","text":"a"})");
  for (const Need need : {Need::Posts, Need::Archive}) {
    const Records records = read_records({{early}, {late}, {early}}, options, need);
    EXPECT_EQ(records.text, (Texts{"a", "b", "b", "c", "a"}));
    EXPECT_EQ(records.weight[1], 9);
    ASSERT_EQ(records.inputs.size(), 2U);
    EXPECT_EQ(records.inputs[1].repeated, 1U);
    EXPECT_EQ(records.outside_period, 0U);
  }
}

TEST_F(Input, TwoOutletsCopiesOfAStoryAreTwoPosts) {
  const auto size = [&](const std::string& column, const std::string& a, const std::string& b) {
    const std::string start = "time,text," + column + "\n2012-03-13,Dog bites man,";
    return read_records({{scratch.put("a.csv", start + a)}, {scratch.put("b.csv", start + b)}}, options, Need::Posts)
        .size();
  };
  EXPECT_EQ(size("source", "Wire", "Post"), 2U);
  EXPECT_EQ(size("id", "938487347662020609", "938487347662020610"), 2U);
  EXPECT_EQ(size("id", "1", "7"), 1U);
}

TEST_F(Input, ThePeriodReadIsNotedOnTheZonesClocks) {
  options.time.zone = Zone("Asia/Tokyo");
  const ShownPeriod period = read("time,text\n2012-03-14T20:00Z,a\n2012-03-13,b\n").inputs[0].period.value();
  EXPECT_EQ(iso_time(period.first), "2012-03-13T00:00:00");
  EXPECT_EQ(iso_time(period.last), "2012-03-15T05:00:00");
}

TEST_F(Input, EveryRealArchiveLoadsWhole) {
  REQUIRE_DATA(data);
  const auto size = [&](const char* name) {
    const Records records = read_records({{data / "news" / name}}, options, Need::Posts);
    for (const InputSummary& input : records.inputs) EXPECT_TRUE(input.skipped.empty()) << input.skipped[0].where;
    std::size_t rows = records.size();
    for (const InputSummary& input : records.inputs) rows += input.repeated;
    return rows;
  };
  EXPECT_EQ(size("facebook-2016"), 63'367U);
  EXPECT_EQ(size("reuters-2011-2013.csv.gz"), 195'103U);
  EXPECT_EQ(size("wikipedia-current-events.csv.gz"), 121'979U);
  EXPECT_GT(size("tweets-2017"), 3'100U);
  options.columns = {"id", "time", "text"};
  options.encoding = "windows-1252";
  EXPECT_GE(size("health-tweets"), 24'153U);
}

}  // namespace
}  // namespace portent
