#include "ingest/series.hpp"

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tables/column_names.hpp"
#include "tables/numbers.hpp"
#include "ingest/roles.hpp"

namespace portent {

std::vector<SeriesPoint> read_series(const std::string& spec, const InputOptions& options, bool dated,
                                     InputSummary& summary) {
  const std::size_t colon = std::filesystem::exists(spec) ? std::string::npos : spec.rfind(':');
  const Bytes bytes = read_bytes(spec.substr(0, colon));
  std::vector<std::string> names =
      colon == std::string::npos ? usual_names("value") : std::vector{spec.substr(colon + 1)};
  const auto read = [&] {
    TableOptions wanted{.wanted = usual_names("time"), .encoding = options.encoding};
    wanted.wanted.insert(wanted.wanted.end(), names.begin(), names.end());
    return read_content(bytes, wanted);
  };
  Table table = read();
  const auto time = find_time_column(table);
  if (!time) refuse_missing_column(table, "time", "Call the column of dates \"date\".");
  const std::string time_name = table.columns[*time];
  if (colon == std::string::npos && table.all_columns.size() == 2) {
    names = {table.all_columns[table.all_columns[0] == time_name ? 1 : 0]};
    table = read();
  }
  const auto name = std::ranges::find_if(names, [&](const std::string& n) { return table.find(n).has_value(); });
  if (name == names.end())
    refuse_missing_column(table, "value", "Name the one to use, as in --series NAME=FILE:COLUMN.");
  const std::size_t column = *table.find(*name);
  summary = {table.name,
             table.rows() + table.skipped.size(),
             {{"time", time_name}, {"value", table.columns[column]}},
             table.skipped};

  const TimeColumn times = read_time_column(table, *table.find(time_name), options.time, !dated);
  if (times.dated != dated)
    throw Error(table.name + ": the series has dates, but the events have integer ticks. Give it those.");
  const char decimal_mark = find_decimal_mark(table, column);
  std::vector<SeriesPoint> points;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string_view cell = table.cell(column, row);
    if (is_missing(cell)) continue;
    const auto value = parse_number(cell, decimal_mark);
    if (value && times.times[row] != kNoTime) {
      points.push_back({times.times[row], *value});
    } else {
      summary.skipped.push_back(
          {table.locate(row),
           value ? excerpt(table.cell(*table.find(time_name), row)) + " is not a date. Write it like 2012-03-13."
                 : excerpt(cell) + " is not a number. Correct it, or leave it empty."});
    }
  }
  refuse_many_skipped(summary, options.max_skipped);
  if (points.size() < 2) throw Error(table.name + ": a series needs two values or more.");
  std::ranges::stable_sort(points, {}, &SeriesPoint::time);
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
