#include "support/input.hpp"

namespace portent {
namespace {

class Times : public Input {
 protected:
  static std::string table(const std::vector<std::string>& cells, const std::string& header) {
    std::string text = header + "\n";
    for (const std::string& cell : cells) text += cell + "\tx\n";
    return text;
  }
  /// Every time, or else the message.
  std::string column(const std::vector<std::string>& cells, const std::string& header = "time\ttext") {
    options.from = "1000";
    std::string found;
    const std::string error = error_of([&] { found = times(read(table(cells, header))); });
    return found.empty() ? error : found;
  }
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
                           "201203130905",
                           "13.03.2012 09.05",
                           "13.03.2012 09h05",
                           "2012-03-13_09-05-00",
                           "Mar. 13, 2012, 5:05 a.m. ET",
                           "Tue, 13 Mar 2012 20:05:00 AEDT",
                           "9:05 AM · Mar 13, 2012",
                           "2012/03/13 09:05:00"}) {
    EXPECT_EQ(read(std::string("time\ttext\n") + text + "\tx\n").time, std::vector{kMorning}) << text;
  }
  EXPECT_EQ(read("time,text\n3/13/2012 9:05 PM,x\n").time[0], kMorning + 12 * kHour);
  EXPECT_EQ(read("time,text\n3/13/2012 12:05 AM,x\n").time[0], kMorning - 9 * kHour);
  EXPECT_EQ(read("Date,Time,text\n2012-03-13,09:05,x\n").time[0], kMorning);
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

TEST_F(Input, IntegerTimesAreTicksUnlessTheyAreDates) {
  EXPECT_FALSE(read("time,event\n3,a\n1000000000000,b\n").dated);
  EXPECT_EQ(read("time,event\n20120313,a\n").time[0], kMorning - kMorning % kDay);
  options.time.tick = parse_tick_length("1");
  EXPECT_FALSE(read("time,event\n1331629500,a\n").dated);
}

TEST_F(Times, ARegionsZoneFollowsTheSeason) {
  EXPECT_EQ(column({"Feb. 11, 2022, 1:58 p.m. ET", "July 11, 2022, 1:58 p.m. ET"}),
            "2022-02-11T18:58:00 2022-07-11T17:58:00");
}

TEST_F(Times, AZoneWithSeveralMeaningsNeedsNaming) {
  EXPECT_HAS(column({"13 Mar 2012 14:35 IST"}), "Add --timezone");
  options.time.zone = Zone("Asia/Kolkata");
  EXPECT_EQ(column({"13 Mar 2012 14:35 IST"}), "2012-03-13T09:05:00");
}

TEST_F(Times, AShortYearIsFoundFirstOrLastByTheWholeColumn) {
  EXPECT_EQ(column({"21-03-13", "21-03-14", "21-03-20"}), "2021-03-13 2021-03-14 2021-03-20");
  EXPECT_EQ(column({"21/03/13", "21/03/14", "21/03/20"}), "2021-03-13 2021-03-14 2021-03-20");
  EXPECT_EQ(column({"13-03-21", "14-03-21", "20-03-21"}), "2021-03-13 2021-03-14 2021-03-20");
  EXPECT_EQ(column({"15/11/12", "15/12/12", "15/01/13", "15/02/13"}), "2012-11-15 2012-12-15 2013-01-15 2013-02-15");
  EXPECT_EQ(column({"13.03.21"}), "2021-03-13");
  EXPECT_HAS(column({"21-03-13"}), "in.csv:2: \"21-03-13\" could have the year first or last");
  options.time.order = parse_date_order("ymd");
  EXPECT_EQ(column({"21-03-13"}), "2021-03-13");
}

TEST_F(Times, AShortYearIsNotInTheFuture) {
  EXPECT_EQ(column({"11/22/63", "11/24/63"}), "1963-11-22 1963-11-24");
  EXPECT_EQ(column({"12/31/99", "1/14/00"}), "1999-12-31 2000-01-14");
  std::vector<std::string> every_year;
  for (int year = 10; year < 70; ++year) every_year.push_back("1/14/" + std::to_string(year));
  EXPECT_HAS(column(every_year), "could lie in either century");
}

TEST_F(Times, PackedDigitsAreNotTakenForACountSince1970) {
  for (const char* header : {"time\ttext", "time\tevent"}) {
    EXPECT_EQ(column({"2021031309", "2021031423"}, header), "2021-03-13T09:00:00 2021-03-14T23:00:00");
    EXPECT_EQ(column({"202103130905"}, header), "2021-03-13T09:05:00");
    EXPECT_EQ(column({"13032021", "01042021"}, header), "2021-03-13 2021-04-01");
    EXPECT_EQ(column({"2021031309", "2021039999"}, header), "2034-01-16T13:35:09 2034-01-16T15:59:59");
  }
}

TEST_F(Times, ACountSince1970HasOneUnitNear1970AndBefore) {
  EXPECT_EQ(column({"-192844800000", "86400000", "63072000000"}), "1963-11-22 1970-01-02 1972-01-01");
  EXPECT_EQ(column({"63072000000"}), "1972-01-01");
  EXPECT_EQ(column({"63072000", "315532800"}), "1972-01-01 1980-01-01");
  EXPECT_EQ(column({"1331629500", "1331629500000"}), "2012-03-13T09:05:00 2012-03-13T09:05:00");
}

TEST_F(Times, MonthsAreRefusedAsSuch) {
  EXPECT_HAS(column({"202012", "202101"}), "in.csv:2: \"202012\" looks like a year and a month");
  EXPECT_HAS(column({"202012", "202101"}, "month\tevent"), "looks like a year and a month");
  options.time.tick = parse_tick_length("1");
  EXPECT_FALSE(read("time,event\n202012,a\n202101,b\n").dated);
}

TEST_F(Times, ALogsDateAndTimeInSixDigitsEachAreJoined) {
  const std::string header = "Date\tTime\tevent";
  EXPECT_EQ(column({"081109\t203615", "081110\t000117"}, header), "2008-11-09T20:36:15 2008-11-10T00:01:17");
  EXPECT_EQ(column({"81109\t203615", "81110\t117"}, header), "2008-11-09T20:36:15 2008-11-10T00:01:17");
  EXPECT_HAS(column({"081109\t203615"}, header), "--date-order");
  EXPECT_FALSE(read("time,event\n100101,a\n100102,b\n").dated);
}

TEST_F(Times, ADateMayBeSpreadOverColumns) {
  EXPECT_EQ(column({"2012\t3\t13", "2012\tApril\t1.0"}, "year\tmonth\tday\theadline"), "2012-03-13 2012-04-01");
  EXPECT_EQ(column({"13\t3\t2012\t9\t5"}, "Day\tMonth\tYear\tHour\tMinute\tevent"), "2012-03-13T09:05:00");
  EXPECT_EQ(column({"2012-03-13\t9:05 AM"}, "Post Date\tPost Time\ttext"), "2012-03-13T09:05:00");
  EXPECT_HAS(column({"2012\t2\t30"}, "year\tmonth\tday\theadline"), "in.csv:2: \"2012-2-30\"");
}

}  // namespace
}  // namespace portent
