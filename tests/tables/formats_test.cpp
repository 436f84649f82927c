#include "support/input.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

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
      {"telegram.json",
       R"({"name":"Wire","id":7,"messages":[{"id":1,"date":"2012-03-13T09:05:00","forwards":1200,"text":[{"type":"bold","text":"Dog"}," bites, man"]}]})"},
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

TEST_F(Input, JsonIsReadUnderTheNameOfACsvFile) {
  EXPECT_EQ(read("[\n {\"time\": 1331629500, \"text\": \"x\"}]").time, std::vector{kMorning});
  EXPECT_EQ(read("{\"time\": 1331629500, \"text\": \"x\"}\n").time, std::vector{kMorning});
  EXPECT_EQ(read("[id],time,text\n1,1331629500,x\n").time, std::vector{kMorning});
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

TEST_F(Input, TwoStrayQuotesInTabbedTextSwallowNoRowBetweenThem) {
  EXPECT_EQ(read("time\ttext\n2012-03-13\t\"Argo wins\n2012-03-14\tDog barks\n2012-03-15\tSnow reaches 12\"\n").text,
            (Texts{"\"Argo wins", "Dog barks", "Snow reaches 12\""}));
  EXPECT_EQ(read("text\ttime\n\"Argo wins\t2012-03-13\nSnow reaches 12\"\t2012-03-14\n").size(), 2U);
  EXPECT_EQ(read("time\ttext\n2012-03-13\t\"two\nlines\"\n2012-03-14\t\"a\n\tb\"\n").text,
            (Texts{"two\nlines", "a\n\tb"}));
}

TEST_F(Input, AHugeQuotedCellIsRefusedWithItsLineAndTheLimit) {
  std::string cell;
  while (cell.size() < 3'000'000) cell += "A line of an article.\n";
  EXPECT_HAS(failure("time,text\n2012-03-13,a\n2012-03-14,\"" + cell + "\"\n"),
             "in.csv:3: the row is longer than the limit of 1 MiB");
}

TEST_F(Input, AListOfRecordsIsFoundUnderAnyName) {
  EXPECT_EQ(read(R"({"took":3,"hits":{"hits":[{"_source":{"on":"2012-03-13","says":"Dog bites man"}},
                                              {"_source":{"on":"2012-03-14","says":"Storm hits coast"}}]}})",
                 "a.json")
                .text,
            (Texts{"Dog bites man", "Storm hits coast"}));
}

TEST_F(Input, ATimeInAColumnOfRealsKeepsItsDigits) {
  Frame frame;
  frame.add("time", Reals{1'331'629'500'000.0, 1'331'630'000'000.0});
  frame.add<Strings>("text", Texts{"a", "b"}, std::identity());
  write_frame(scratch.path("a.parquet"), frame);
  EXPECT_EQ(read_records({{scratch.path("a.parquet")}}, options, Need::Posts).time,
            (std::vector{kMorning, kMorning + 500}));
}

TEST(SpreadsheetCsv, StartsWithAByteOrderMark) {
  Frame frame;
  frame.add<Strings>("name", Texts{"Suárez"}, std::identity());
  EXPECT_EQ(to_csv(frame), "\ufeffname\nSuárez\n");
}

TEST_F(Input, AGivenFormatOverrulesTheGuess) {
  const std::string table = "<id>,time,text\n1,2012-03-13,x\n";
  EXPECT_HAS(failure(table, "a.txt"), "not valid XML");
  options.format = parse_format("csv");
  EXPECT_EQ(read(table, "a.txt").text, Texts{"x"});
  options.format = parse_format("spmf");
  EXPECT_EQ(read("smoke fire\nrain\n", "a.txt").events.names().size(), 3U);
  EXPECT_HAS(error_of([] { parse_format("doc"); }), "Give csv, tsv");
}

}  // namespace
}  // namespace portent
