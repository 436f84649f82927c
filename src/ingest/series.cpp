#include "ingest/series.hpp"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <map>
#include <set>

#include "core/stable_hash.hpp"
#include "core/text.hpp"
#include "ingest/roles.hpp"
#include "ingest/time_choice.hpp"
#include "tables/cell_text.hpp"
#include "tables/column_names.hpp"
#include "tables/numbers.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

constexpr std::size_t kTickersShown = 8;

bool holds_numbers(const Table& table, std::size_t column) {
  return ColumnSample(table, column).mostly([](std::string_view cell) { return parse_number(cell, '.').has_value(); });
}

/// Sorts the rows and columns of a file that may hold several series.
class SeriesTable {
 public:
  SeriesTable(Table table, const TimeOptions& options, bool dated) : table_(std::move(table)) {
    const auto fields = choose_time(table_, !dated).fields;
    if (!fields) refuse_missing_column(table_, "time", "Call the column of dates \"date\".");
    time_ = *fields;
    TimeColumn column = read_time_column(table_, time_, options, !dated);
    if (column.dated != dated)
      throw Error(table_.name + ": the series has dates, but the events have integer ticks. Give it those.");
    times_ = std::move(column.times);
    const std::vector<std::size_t> taken = time_.all();
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      if (std::ranges::find(taken, i) == taken.end()) others_.push_back(i);
    }
  }

  /// `choice` follows the file's name: a column or a ticker. `name` is the series' own, which may be a ticker too.
  std::vector<SeriesPoint> read(const std::string& choice, const std::string& name, InputSummary& summary) const {
    summary = {table_.name, table_.skipped.size(), {{"time", time_.name(table_)}}, table_.skipped};
    const std::optional<std::size_t> labels = ticker_column();
    const bool chooses_column = !choice.empty() && (!labels || table_.find(choice));
    const std::string ticker = labels ? pick_ticker(*labels, chooses_column || choice.empty() ? name : choice) : "";
    const std::size_t column = value_column(chooses_column ? choice : "", name);
    summary.columns.emplace_back("value", table_.columns[column]);
    if (labels) summary.columns.emplace_back("rows", absl::StrCat(table_.columns[*labels], " ", ticker));

    const char decimal_mark = find_decimal_mark(table_, column);
    std::vector<SeriesPoint> points;
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      if (labels && bare_cell(table_.cell(*labels, row)) != ticker) continue;
      ++summary.rows;
      const std::string_view cell = table_.cell(column, row);
      if (is_missing(cell)) continue;
      const auto value = parse_number(cell, decimal_mark);
      if (value && times_[row] != kNoTime) {
        points.push_back({times_[row], *value});
      } else {
        summary.skipped.push_back(
            {table_.locate(row),
             value ? excerpt(time_.date_text(table_, row)) + " is not a date. Write it like 2012-03-13."
                   : excerpt(cell) + " is not a number. Correct it, or leave it empty."});
      }
    }
    return points;
  }

 private:
  std::set<std::string_view> labels_in(std::size_t column) const {
    std::set<std::string_view> labels;
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      if (times_[row] != kNoTime) labels.insert(bare_cell(table_.cell(column, row)));
    }
    labels.erase("");
    return labels;
  }

  /// The column that says which series a row is of: by its name, or because times repeat except within one label.
  std::optional<std::size_t> ticker_column() const {
    for (const std::size_t column : usual_columns(table_, "ticker")) {
      if (labels_in(column).size() > 1) return column;
    }
    const auto distinct_pairs = [&](std::optional<std::size_t> column) {
      std::set<std::pair<Seconds, std::string_view>> pairs;
      for (std::size_t row = 0; row < table_.rows(); ++row)
        pairs.emplace(times_[row], column ? table_.cell(*column, row) : "");
      return pairs.size();
    };
    const std::size_t times = distinct_pairs({});
    if (10 * times > 9 * table_.rows() || others_.size() < 2) return std::nullopt;
    std::optional<std::size_t> best;
    std::size_t fewest = table_.rows() / 2 + 1;
    for (const std::size_t column : others_) {
      const std::size_t labels = labels_in(column).size();
      if (is_among(table_.columns[column], usual_names("value")) || labels < 2 || labels >= fewest) continue;
      if (20 * distinct_pairs(column) < 19 * table_.rows()) continue;
      best = column;
      fewest = labels;
    }
    return best;
  }

  std::string pick_ticker(std::size_t column, const std::string& wanted) const {
    const std::set<std::string_view> labels = labels_in(column);
    std::vector<std::string> shown;
    for (const std::string_view label : labels) {
      if (absl::EqualsIgnoreCase(label, wanted)) return std::string(label);
      if (shown.size() < kTickersShown) shown.push_back(excerpt(label));
    }
    throw Error(absl::StrCat(table_.header_place, ": the column ", excerpt(table_.columns[column]), " holds ",
                             labels.size(), " series, among them ", absl::StrJoin(shown, ", "),
                             ". Choose one, as in --series ", printable(*labels.begin()),
                             "=FILE or --series NAME=FILE:", printable(*labels.begin()), "."));
  }

  /// With several tickers side by side, yfinance's columns are Close.AAPL, Close.MSFT and so on.
  std::optional<std::size_t> column_of_ticker(const std::string& ticker) const {
    for (const std::string& value : usual_names("value")) {
      if (const auto column = table_.find(absl::StrCat(value, ".", ticker))) return column;
      if (const auto column = table_.find(absl::StrCat(ticker, ".", value))) return column;
    }
    return std::nullopt;
  }

  std::size_t value_column(const std::string& choice, const std::string& name) const {
    std::vector<std::optional<std::size_t>> tried;
    if (!choice.empty()) {
      tried = {table_.find(choice), column_of_ticker(choice), table_.find(absl::StrCat(choice, ".", name))};
    } else {
      const std::vector<std::size_t> usual = usual_columns(table_, "value");
      std::vector<std::size_t> numbers = others_;
      if (numbers.size() > 1)
        std::erase_if(numbers, [&](std::size_t column) { return !holds_numbers(table_, column); });
      tried.assign(usual.begin(), usual.end());
      tried.push_back(column_of_ticker(name));
      if (numbers.size() == 1) tried.emplace_back(numbers[0]);
      if (!name.empty()) tried.push_back(table_.find(name));
    }
    for (const auto& column : tried) {
      if (column) return *column;
    }
    refuse_missing_column(table_, "value", "Name the one to use, as in --series NAME=FILE:COLUMN.");
  }

  Table table_;
  TimeFields time_;
  std::vector<Seconds> times_;
  std::vector<std::size_t> others_;
};

/// Two series, one under the other, with nothing to say which is which.
void refuse_stacked_series(const std::vector<SeriesPoint>& points, const std::string& file) {
  std::map<Seconds, double> values;
  std::size_t conflicts = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [entry, is_new] = values.emplace(points[i].time, points[i].value);
    conflicts += !is_new && entry->second != points[i].value && points[i].time != points[i - 1].time ? 1 : 0;
  }
  if (4 * conflicts > points.size())
    throw Error(file +
                ": the dates come again with other values, as if it held several series. Give each its own file.");
}

}  // namespace

std::vector<SeriesPoint> read_series(const std::string& spec, const InputOptions& options, bool dated,
                                     InputSummary& summary, const std::string& name) {
  const std::size_t colon = std::filesystem::exists(spec) ? std::string::npos : spec.rfind(':');
  const std::string choice = colon == std::string::npos ? "" : spec.substr(colon + 1);
  TableOptions columns{.wanted = usual_names("time"),
                       .encoding = options.encoding,
                       .choose = [](const Table& preview) { return preview.columns; },
                       .keeps_times = true};
  columns.wanted.insert(columns.wanted.end(), usual_names("value").begin(), usual_names("value").end());
  if (!choice.empty()) columns.wanted.push_back(choice);
  const SeriesTable table(read_table({spec.substr(0, colon)}, columns), options.time, dated);
  std::vector<SeriesPoint> points = table.read(choice, name, summary);
  refuse_many_skipped(summary, options.max_skipped);
  if (points.size() < 2) throw Error(summary.name + ": a series needs two values or more.");
  refuse_stacked_series(points, summary.name);
  std::ranges::stable_sort(points, {}, &SeriesPoint::time);
  StableHash hash;
  for (const SeriesPoint& point : points) hash.add_number(std::bit_cast<std::uint64_t>(point.value));
  summary.digest = static_cast<std::uint32_t>(hash.value());
  summary.period = on_the_clocks({points.front().time, points.back().time}, dated, options.time.zone);
  return points;
}

bool has_only_dates(const std::vector<SeriesPoint>& points, const Zone& zone) {
  return std::ranges::all_of(points, [&](const SeriesPoint& point) { return zone.to_wall(point.time) % kDay == 0; });
}

Seconds parse_time_of_day(const std::string& text) {
  const auto time = parse_time("1970-01-01 " + text, DateOrder::Unknown);
  if (time && time->has_clock && time->is_wall && time->seconds < kDay) return time->seconds;
  throw UsageError("--series-time " + excerpt(text) +
                   " is not a time of day. Write it like 16:00, in the zone of --timezone.");
}

}  // namespace portent
