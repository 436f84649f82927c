#include "ingest/series.hpp"

#include "support/input.hpp"

namespace portent {
namespace {

class Series : public Input {
 protected:
  std::vector<double> values(const std::string& content, const std::string& name = "Mine",
                             const std::string& choice = "") {
    InputSummary summary;
    std::vector<double> found;
    for (const SeriesPoint& point : read_series(scratch.put("s.csv", content) + choice, options, true, summary, name))
      found.push_back(point.value);
    EXPECT_TRUE(summary.skipped.empty());
    return found;
  }
};

TEST_F(Input, ASeriesIsSortedAndSkipsClosedDays) {
  InputSummary summary;
  const auto points =
      read_series(scratch.put("s.csv", "DATE;DJIA\n2012-03-14;13.194,10\n2012-03-13;.\n2012-03-12;12.959,71\n"),
                  options, true, summary);
  ASSERT_EQ(points.size(), 2U);
  EXPECT_EQ(points[0].value, 12959.71);
}

TEST_F(Series, OneOfSeveralTickersMustBeChosen) {
  for (const std::string header : {"date,ticker,close\n", "date,firm,close\n"}) {
    const std::string table = header + "2012-03-13,AAA,1\n2012-03-13,BBB,50\n2012-03-14,AAA,2\n2012-03-14,BBB,40\n";
    EXPECT_HAS(error_of([&] { values(table); }), "holds 2 series, among them \"AAA\", \"BBB\"");
    EXPECT_EQ(values(table, "aaa"), (std::vector<double>{1, 2}));
    EXPECT_EQ(values(table, "Mine", ":BBB"), (std::vector<double>{50, 40}));
  }
  EXPECT_HAS(error_of([&] { values("date,close\n2012-03-13,1\n2012-03-14,2\n2012-03-13,50\n2012-03-14,40\n"); }),
             "several series");
}

TEST_F(Series, AHeaderOfThreeRowsIsRead) {
  EXPECT_EQ(values("Price,High,Close\nTicker,X,X\nDate,,\n2012-03-13,9,1\n2012-03-14,9,2\n"),
            (std::vector<double>{1, 2}));
  EXPECT_EQ(values("Ticker,X,X\nPrice,High,Close\nDate,,\n2012-03-13,9,1\n2012-03-14,9,2\n"),
            (std::vector<double>{1, 2}));
  const std::string two =
      "Price,Close,Close,High,High\nTicker,X,Y,X,Y\nDate,,,,\n2012-03-13,1,3,5,7\n2012-03-14,2,4,6,8\n";
  EXPECT_HAS(error_of([&] { values(two); }), "\"Close.X\", \"Close.Y\"");
  EXPECT_EQ(values(two, "Y"), (std::vector<double>{3, 4}));
  EXPECT_EQ(values(two, "Y", ":High"), (std::vector<double>{7, 8}));
}

}  // namespace
}  // namespace portent
