#include <gtest/gtest.h>

#include "tables/frame_writer.hpp"
#include "tables/numbers.hpp"
#include "ingest/records.hpp"
#include "ingest/series.hpp"
#include "support/scratch.hpp"
#include "support/shared_data.hpp"

namespace portent {
namespace {

constexpr Seconds kMorning = 1'331'629'500;  // 2012-03-13 09:05 UTC

class Input : public testing::Test {
 protected:
  Records read(const std::string& content, const std::string& name = "in.csv", Need need = Need::Archive) {
    return read_records({{scratch.put(name, content)}}, options, need);
  }
  std::string failure(const std::string& content, const std::string& name = "in.csv") {
    return error_of([&] { read(content, name); });
  }
  static std::string rows(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += "2016-03-" + std::to_string(10 + i % 20) + ",Dog bites man\n";
    return text;
  }

  Scratch scratch;
  InputOptions options;
};

TEST_F(Input, EveryFormOfOneMomentIsRead) {
  for (const char* text : {"2012-03-13T09:05:00Z",
                           "2012-03-13 09:05",
                           "2012-03-13T10:05:00.123+01:00",
                           "2012-03-13 04:05:00 -0500",
                           "Tue, 13 Mar 2012 09:05:00 GMT",
                           "Tue, 13 Mar 2012 05:05:00 EDT",
                           "Tue Mar 13 09:05:00 +0000 2012",
                           "1331629500",
                           "1331629500000",
                           "1331629500.0",
                           "13.03.2012 09:05",
                           "3/13/2012 9:05 AM",
                           "3/13/12 9:05",
                           "March 13, 2012 at 9:05 a.m.",
                           "13th March 2012 09:05",
                           "13-Mar-12 09:05",
                           "20120313 9:05AM\u00a0UTC",
                           "20120313090500",
                           "２０１２／０３／１３　０９：０５",
                           "20120313T090500Z",
                           "2012/03/13 09:05:00"}) {
    EXPECT_EQ(read(std::string("time\ttext\n") + text + "\tx\n").time, std::vector{kMorning}) << text;
  }
  EXPECT_EQ(read("time,text\n3/13/2012 9:05 PM,x\n").time[0], kMorning + 12 * kHour);
  EXPECT_EQ(read("time,text\n3/13/2012 12:05 AM,x\n").time[0], kMorning - 9 * kHour);
  EXPECT_EQ(read("Date,Time,text\n2012-03-13,09:05,x\n").time[0], kMorning);
}

TEST_F(Input, JsonIsReadUnderTheNameOfACsvFile) {
  EXPECT_EQ(read("[\n {\"time\": 1331629500, \"text\": \"x\"}]").time, std::vector{kMorning});
  EXPECT_EQ(read("{\"time\": 1331629500, \"text\": \"x\"}\n").time, std::vector{kMorning});
  EXPECT_EQ(read("[id],time,text\n1,1331629500,x\n").time, std::vector{kMorning});
}

TEST_F(Input, ANoBreakSpaceMakesNoOtherEvent) {
  EXPECT_EQ(read("time,event\n1,door opens\n2,door\u00a0opens\n").names.size(), 1U);
}

TEST_F(Input, WhatIsNoDateIsRefusedWithItsLine) {
  for (const char* text :
       {"2012-02-30", "yesterday", "2012-13-01", "41000", "1.33E+12", "2012-03-13 25:00", "March 2012", "09:05"}) {
    EXPECT_HAS(failure(std::string("time,text\n2012-03-13,\"two\nlines\"\n\n") + text + ",x\n"),
               "in.csv:5: \"" + std::string(text));
  }
}

TEST_F(Input, DayAndMonthOrderIsDecidedForTheWholeColumn) {
  EXPECT_EQ(iso_time(read("time,text\n01/02/2012,a\n13/02/2012,b\n").time[0]), "2012-02-01T00:00:00");
  EXPECT_EQ(iso_time(read("time,text\n01/02/2012,a\n01/13/2012,b\n").time[0]), "2012-01-02T00:00:00");
  EXPECT_HAS(failure("time,text\n01/02/2012,a\n"), "--date-order");
  EXPECT_HAS(failure("time,text\n13/02/2012,a\n02/14/2012,b\n"), "mixes");
  options.time.order = DateOrder::DayFirst;
  EXPECT_EQ(iso_time(read("time,text\n01/02/2012,a\n").time[0]), "2012-02-01T00:00:00");
}

TEST_F(Input, TheZoneDecidesTheDayAcrossDaylightSaving) {
  options.time.zone = Zone("America/New_York");
  const Records records =
      read("time,text\n2012-03-11T04:30Z,a\n2012-03-12T04:30Z,b\n2012-03-12,c\n2012-11-04 23:30,d\n");
  const Clock clock = clock_for(records, options.time);
  std::vector<std::string> days;
  days.reserve(records.size());
  for (const Seconds time : records.time) days.push_back(clock.label(clock.tick(time)));
  EXPECT_EQ(days, (std::vector<std::string>{"2012-03-10", "2012-03-12", "2012-03-12", "2012-11-04"}));
}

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

TEST_F(Input, EveryFormOfOnePostIsRead) {
  const std::vector<std::pair<const char*, const char*>> files{
      {"a.csv", "\ufeffTIME;Text;Weight\r\n\r\n2012-03-13 09:05;Dog bites, man;1.200\r\n;;\r\n"},
      {"a.csv",
       "News export\nMade on 2012-04-01, by us\n\nPublished,Headline,Shares\n2012-03-13 09:05,\"Dog bites, "
       "man\",\"1,200\"\n"},
      {"a.csv", "sep=|\ntime|shares|text\n2012-03-13 09:05|1.2K|Dog bites, man"},
      {"a.csv", "time, weight, text\r2012-03-13 09:05, 1200, \"Dog bites, man\"\r"},
      {"a.csv", "time,weight,text\n2012-03-13 09:05,1200,Dog bites, man\ntime,weight,text\n"},
      {"a.tsv", "created_at\ttext\tretweets\tlang\n2012-03-13 09:05\tb'Dog bites\\x2c man'\t1200\n"},
      {"v1.jsonl",
       R"({"created_at":"Tue Mar 13 09:05:00 +0000 2012","text":"Dog…","extended_tweet":{"full_text":"Dog bites, man"},"retweet_count":1200,"user":{"created_at":"x"}})"},
      {"v2.json",
       R"({"data":[{"created_at":"2012-03-13T09:05:00.000Z","text":"Dog bites, man","public_metrics":{"retweet_count":1200}}],"meta":{}})"},
      {"tweets.js",
       R"(window.YTD.tweets.part0 = [{"tweet":{"created_at":"Tue Mar 13 09:05:00 +0000 2012","full_text":"Dog bites, man","retweet_count":"1200"}}])"},
      {"bluesky.json",
       R"({"feed":[{"post":{"record":{"text":"Dog bites, man","createdAt":"2012-03-13T09:05:00Z"},"repostCount":1200},"reply":{"parent":{"record":{"text":"no"}}}}],"cursor":"x"})"},
      {"mastodon.json",
       R"([{"created_at":"2012-03-13T09:05:00Z","content":"<p>Dog <a href=\"x\">bites</a>, man</p>","reblogs_count":1200,"tags":[]}])"},
      {"reddit.json",
       R"({"kind":"Listing","data":{"children":[{"kind":"t3","data":{"created_utc":1331629500.0,"title":"Dog bites, man","score":1200}}]}})"},
      {"facebook.json",
       R"({"data":[{"created_time":"2012-03-13T09:05:00+0000","message":"Dog bites, man","shares":{"count":1200}}]})"}};
  for (const auto& [name, content] : files) {
    const Records records = read(content, name);
    ASSERT_EQ(records.time, std::vector{kMorning}) << content;
    EXPECT_EQ(records.text[0], "Dog bites, man") << content;
    EXPECT_EQ(records.weight[0], 1200) << content;
    EXPECT_TRUE(records.inputs[0].skipped.empty()) << content;
  }
}

TEST_F(Input, FeedsAreRead) {
  for (const char* xml :
       {"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><rss><channel><title>Wire</title><item><title>Caf\xe9 &amp; "
        "bar</title>"
        "<link>https://example.org/1</link><pubDate>Tue, 13 Mar 2012 09:05:00 GMT</pubDate></item></channel></rss>",
        "<feed><title>Wire</title><entry><title><![CDATA[Café & bar]]></title><link rel=\"self\" href=\"x\"/>"
        "<link href=\"https://example.org/1\"/><updated>2012-03-13T09:05:00Z</updated></entry></feed>"}) {
    const Records records = read(xml, "feed.xml");
    ASSERT_EQ(records.time, std::vector{kMorning});
    EXPECT_EQ(records.text[0], "Café & bar");
    EXPECT_EQ(records.link[0], "https://example.org/1");
    EXPECT_EQ(records.source[0], "Wire");
  }
}

TEST_F(Input, AStrayQuoteSwallowsNoRow) {
  const Records records =
      read("time\ttext\n2012-03-13\t\"Argo wins\n2012-03-14\t\"Up\" flops\n2012-03-15\tDog barks\n");
  EXPECT_EQ(records.text, (std::vector<std::string_view>{"\"Argo wins", "\"Up\" flops", "Dog barks"}));
}

TEST_F(Input, AFileWithoutAHeaderIsToldWhichOptionToGive) {
  const std::string tweets = "17|Tue Mar 13 09:05:00 +0000 2012|Dog bites man | more news here at noon\r\n";
  EXPECT_HAS(failure("16|Tue Mar 13 09:05:00 +0000 2012|Man bites dog, twice in a row, says a long report\n", "t.txt"),
             "--columns c1,time,text");
  options.columns = {"c1", "time", "text"};
  EXPECT_EQ(read("1|2012-03-13|x\r\n" + tweets, "t.txt").text[1], "Dog bites man | more news here at noon");
}

TEST_F(Input, OtherEncodingsNeedNaming) {
  const std::string latin = "time,text\n2012-03-13,ok\n2012-03-13,Caf\xe9\n";
  EXPECT_HAS(failure(latin),
             "in.csv:3: the text is not UTF-8. Save it as UTF-8, or name its encoding, such as --encoding");
  options.encoding = "windows-1252";
  EXPECT_EQ(read(latin).text[1], "Café");
  EXPECT_EQ(read("time,text\n2012-03-13,Café\n").text[0], "Café");
}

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

TEST_F(Input, HeadlinesSideBySideAreEachAPost) {
  const Records records = read("Date,Label,Top1,Top2,Top10\n2012-03-13,0,a,b'b',c\n2012-03-14,1,d,,e\n");
  EXPECT_EQ(records.text, (std::vector<std::string_view>{"a", "b", "c", "d", "e"}));
  EXPECT_EQ(records.time[3] - records.time[2], kDay);
  EXPECT_HAS(failure("date,top1,top2\n2012-03-13,a,b\nsoon,c,d\n"), "in.csv:3");
  EXPECT_EQ(read("date,title,title2\n2012-03-13,a,b\n").size(), 1U);
  options.text_column = "lead,second";
  EXPECT_EQ(read("date,lead,second\n2012-03-13,a,b\n").size(), 2U);
  EXPECT_HAS(failure("date,lead,third\n2012-03-13,a,b\n"), "no \"second\" column");
}

TEST_F(Input, CodedEventsAreFoundUnderOtherNames) {
  const std::string icews =
      "Event ID\tEvent Date\tSource Name\tEvent Text\tTarget Name\n7\t2012-03-13\tA\tConsult\tB\n";
  EXPECT_EQ(read(icews, "events.tab").names[0], "A|Consult|B");
  EXPECT_FALSE(read("date,source_name,relation,title\n2012-03-13,Wire,own,Dog bites man\n").are_events);
  options.event_column = "code";
  EXPECT_EQ(read("ts,code\n1,E42\n", "log.csv", Need::Events).names[0], "E42");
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

TEST(Numbers, AreReadAsPeopleWriteThem) {
  EXPECT_EQ(parse_number("1,234,567", '.'), 1234567);
  EXPECT_EQ(parse_number("1.234,5", ','), 1234.5);
  EXPECT_EQ(parse_number("2.5M", '.'), 2.5e6);
  EXPECT_EQ(parse_number("$17 924.25", '.'), 17924.25);
  EXPECT_EQ(parse_number("１\u202f２００", '.'), 1200);
  EXPECT_EQ(parse_number("many", '.'), std::nullopt);
  EXPECT_EQ(parse_number("inf", '.'), std::nullopt);
}

TEST_F(Input, IntegerTimesAreTicksUnlessTheyAreDates) {
  EXPECT_FALSE(read("time,event\n3,a\n1000000000000,b\n").dated);
  EXPECT_EQ(read("time,event\n20120313,a\n").time[0], kMorning - kMorning % kDay);
  options.time.tick = parse_tick_length("1");
  EXPECT_FALSE(read("time,event\n1331629500,a\n").dated);
}

TEST_F(Input, AnAccentIsTheSameHoweverItWasTyped) {
  EXPECT_EQ(read("time,event\n1,caf\u00e9\n2,cafe\u0301\n").names.size(), 1U);
}

TEST_F(Input, LinesOfEventsAreTicks) {
  EXPECT_EQ(read("1 2\r\n\r\n02 x\r\n", "a.dat").time, (std::vector<Seconds>{1, 1, 3, 3}));
  const Records timed = read("@ITEM=1=smoke\n# a remark\n1 2|5\n2|90\n", "spmf.txt");
  EXPECT_EQ(timed.time, (std::vector<Seconds>{5, 5, 90}));
  EXPECT_EQ(timed.names[timed.event[0]], "smoke");
  EXPECT_HAS(failure("1|5\n2\n", "a.dat"), "a.dat:2");
  EXPECT_EQ(read("1 2:9:4 5\n3:7:7\n", "utilities.txt").names.bytes, "123");
  EXPECT_HAS(failure("1 -1 2 3 -1 -2\n", "sequences.txt"), "a database of sequences");
}

TEST_F(Input, WhatIsWrittenIsReadBackInEveryFormat) {
  const std::vector<std::string_view> texts{"=cmd|' /C calc'!A0", "two\nlines, \"quoted\"", "é\\", "-5"};
  for (const char* name : {"out.csv", "out.jsonl", "out.parquet"}) {
    Frame frame;
    frame.add<Instants>("time", texts, [](auto) { return kMorning; });
    frame.add<Strings>("text", texts, std::identity());
    write_frame(scratch.path(name), frame);
    options.time.zone = Zone("Asia/Tokyo");
    const Records records = read_records({{scratch.path(name)}}, options, Need::Posts);
    EXPECT_EQ(records.text, texts) << name;
    EXPECT_EQ(records.time[0], kMorning) << name;
  }
  EXPECT_HAS(scratch.get("out.csv"), ",'=cmd");
}

TEST_F(Input, AFolderIsItsDataFilesPackedOrNot) {
  scratch.put("news/a.csv", "time,text\n2012-03-13,one\n");
  scratch.put("news/b.csv", "date,title,url\n2012-03-14,two,u\n");
  scratch.put("news/README.md", "notes");
  ASSERT_EQ(scratch.shell("gzip news/b.csv").status, 0);
  const Records records = read_records({{scratch.path("news")}}, options, Need::Posts);
  EXPECT_EQ(records.text, (std::vector<std::string_view>{"one", "two"}));
  EXPECT_EQ(records.link, (std::vector<std::string_view>{"", "u"}));
  EXPECT_HAS(failure(scratch.get("news/b.csv.gz").substr(0, 30), "cut.csv.gz"), "cut short");
}

TEST_F(Input, ASeriesIsSortedAndSkipsClosedDays) {
  InputSummary summary;
  const auto points =
      read_series(scratch.put("s.csv", "DATE;DJIA\n2012-03-14;13.194,10\n2012-03-13;.\n2012-03-12;12.959,71\n"),
                  options, true, summary);
  ASSERT_EQ(points.size(), 2U);
  EXPECT_EQ(points[0].value, 12959.71);
}

TEST_F(Input, EveryRealArchiveLoadsWhole) {
  REQUIRE_DATA(data);
  const auto size = [&](const char* name) {
    const Records records = read_records({{data / "news" / name}}, options, Need::Posts);
    for (const InputSummary& input : records.inputs) EXPECT_TRUE(input.skipped.empty()) << input.skipped[0].where;
    return records.size();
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
