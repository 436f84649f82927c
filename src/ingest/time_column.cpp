#include "ingest/time_column.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "tables/column_names.hpp"

namespace portent {
namespace {

constexpr std::size_t kSampleRows = 64;

Seconds read_integer(std::string_view cell) {
  Seconds value = 0;
  const bool read = absl::SimpleAtoi(absl::StripSuffix(cell, ".0"), &value);
  return read && value >= -kMaxIntegerTime && value <= kMaxIntegerTime ? value : kNoTime;
}

/// `read(cell, batch, row)` of every row. Rows in time order repeat their cell, which is then read once.
template <class Read>
std::vector<Seconds> read_cells(const Table& table, std::size_t column, bool cell_decides, Read read) {
  std::vector<Seconds> times(table.rows());
  parallel_each(table.batches.size(), [&](std::size_t i) {
    const Batch& batch = table.batches[i];
    const Cells cells = batch.columns[column];
    Seconds* out = times.data() + batch.first_row;
    for (std::size_t row = 0; row < batch.rows; ++row) {
      out[row] = cell_decides && row > 0 && cells[row] == cells[row - 1] ? out[row - 1] : read(cells[row], batch, row);
    }
  });
  return times;
}

template <class Test>
bool mostly(const Table& table, std::size_t column, Test test) {
  int lead = 0;
  std::size_t seen = 0;
  for (const Batch& batch : table.batches) {
    for (std::size_t row = 0; row < batch.rows && seen < kSampleRows; ++row) {
      const std::string_view cell = batch.columns[column][row];
      if (cell.empty()) continue;
      ++seen;
      lead += test(cell) ? 1 : -1;
    }
  }
  return lead > 0;
}

std::vector<Seconds> read_dates(const Table& table, std::size_t column, const Zone& zone, DateOrder order) {
  const bool in_utc =
      is_among(table.columns[column], table.utc_columns) || absl::EndsWithIgnoreCase(table.columns[column], "utc");
  std::optional<std::size_t> clock = table.find("time");
  if (clock == column) clock.reset();
  return read_cells(table, column, !clock, [&](std::string_view cell, const Batch& batch, std::size_t row) {
    std::optional<ParsedTime> time = parse_time(cell, order);
    if (time && !time->has_clock && clock) {
      time = parse_time(absl::StrCat(cell, " ", batch.columns[*clock][row]), order).value_or(*time);
    }
    if (!time) return kNoTime;
    return time->is_wall && !in_utc ? zone.from_wall(time->seconds) : time->seconds;
  });
}

std::vector<Seconds> read_dates_in_either_order(const Table& table, std::size_t column, const Zone& zone) {
  std::vector<Seconds> times = read_dates(table, column, zone, DateOrder::Unknown);
  if (std::ranges::find(times, kNoTime) == times.end()) return times;
  std::vector<Seconds> day_first = read_dates(table, column, zone, DateOrder::DayFirst);
  std::vector<Seconds> month_first = read_dates(table, column, zone, DateOrder::MonthFirst);
  const std::size_t row = std::ranges::mismatch(day_first, month_first).in1 - day_first.begin();
  if (row == times.size()) return day_first;
  const auto only_in = [](const std::vector<Seconds>& a, const std::vector<Seconds>& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) count += a[i] != kNoTime && b[i] == kNoTime ? 1 : 0;
    return count;
  };
  // A slip or two does not outvote the rest, but a real mixture has no right answer.
  const std::size_t for_day = only_in(day_first, month_first);
  const std::size_t for_month = only_in(month_first, day_first);
  if (for_day > 20 * for_month) return day_first;
  if (for_month > 20 * for_day) return month_first;
  throw Error(absl::StrCat(table.locate(row), ": ", excerpt(table.cell(column, row)),
                           for_day == 0 ? " could have the day or the month first, and no other date settles it."
                                        : " is in a column that mixes day-first and month-first dates.",
                           " Add --date-order dmy or --date-order mdy."));
}

}  // namespace

TimeColumn read_time_column(const Table& table, std::size_t column, const TimeOptions& options, bool allow_integers) {
  if (allow_integers && mostly(table, column, [](std::string_view cell) { return read_integer(cell) != kNoTime; })) {
    std::vector<Seconds> integers =
        read_cells(table, column, true, [](std::string_view cell, auto&&...) { return read_integer(cell); });
    constexpr Seconds kFirstPackedDate = 1800'01'01;
    const std::size_t small =
        std::ranges::count_if(integers, [](Seconds n) { return n != kNoTime && n < kFirstPackedDate; });
    const bool are_dates = 20 * small <= integers.size() && mostly(table, column, [](std::string_view cell) {
                             return parse_time(cell, DateOrder::Unknown);
                           });
    const bool as_seconds = options.tick && options.tick->is_duration;
    if (!are_dates || (options.tick && !as_seconds)) return {std::move(integers), as_seconds};
  }
  if (options.order != DateOrder::Unknown) return {read_dates(table, column, options.zone, options.order)};
  return {read_dates_in_either_order(table, column, options.zone)};
}

std::optional<std::size_t> find_time_column(const Table& table) {
  std::optional<std::size_t> first;
  for (const std::string& name : usual_names("time")) {
    const auto column = table.find(name);
    if (!column) continue;
    if (mostly(table, *column,
               [](std::string_view cell) { return is_date(cell) || parse_time(cell, DateOrder::Unknown); }))
      return column;
    if (!first) first = column;
  }
  return first;
}

}  // namespace portent
