#include "ingest/date_order.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/zone.hpp"
#include "tables/table.hpp"

namespace portent {
namespace {

using Times = std::vector<Seconds>;

std::size_t only_in(const Times& a, const Times& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) count += a[i] != kNoTime && b[i] == kNoTime ? 1 : 0;
  return count;
}

/// With the year and the day swapped, a few weeks become decades, and a sorted file jumps back and forth.
struct Shape {
  double days = 1;  ///< From first to last, less a twentieth of the rows at either end.
  std::size_t steps_out_of_order = 0;

  explicit Shape(Times times) {
    std::erase(times, kNoTime);
    if (times.empty()) return;
    std::size_t up = 0;
    std::size_t down = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
      up += floor_div(times[i], kDay) > floor_div(times[i - 1], kDay) ? 1 : 0;
      down += floor_div(times[i], kDay) < floor_div(times[i - 1], kDay) ? 1 : 0;
    }
    steps_out_of_order = std::min(up, down);
    std::ranges::sort(times);
    const std::size_t margin = times.size() / 20;
    days += static_cast<double>(times[times.size() - 1 - margin] - times[margin]) / kDay;
  }
};

enum class Winner : std::uint8_t { Neither, YearFirst, YearLast };

Winner compare(const Times& first, const Times& last, bool is_last_by_custom) {
  if (first == last) return Winner::YearLast;
  const std::size_t for_first = only_in(first, last);
  const std::size_t for_last = only_in(last, first);
  if (20 * std::max(for_first, for_last) > first.size() && for_first != for_last)
    return for_first > for_last ? Winner::YearFirst : Winner::YearLast;
  const Shape a(first);
  const Shape b(last);
  if (30 * a.days < b.days) return Winner::YearFirst;
  if (30 * b.days < a.days) return Winner::YearLast;
  if (4 * a.steps_out_of_order + 1 < b.steps_out_of_order) return Winner::YearFirst;
  if (4 * b.steps_out_of_order + 1 < a.steps_out_of_order || 3 * b.days < a.days) return Winner::YearLast;
  if (is_last_by_custom) return Winner::YearLast;
  return 3 * a.days < b.days ? Winner::YearFirst : Winner::Neither;
}

std::size_t first_difference(const Times& a, const Times& b) { return std::ranges::mismatch(a, b).in1 - a.begin(); }

}  // namespace

std::vector<Seconds> read_in_evident_order(const DateColumn& column) {
  if (Times times = column.read(DateOrder::Unknown); std::ranges::find(times, kNoTime) == times.end()) return times;
  Times day_first = column.read(DateOrder::DayFirst);
  Times month_first = column.read(DateOrder::MonthFirst);
  if (column.may_start_with_year) {
    Times year_first = column.read(DateOrder::YearFirst);
    const Winner against_day = compare(year_first, day_first, column.ends_with_year_by_custom);
    const Winner against_month = compare(year_first, month_first, column.ends_with_year_by_custom);
    if (against_day == Winner::YearFirst && against_month == Winner::YearFirst) return year_first;
    if (against_day != Winner::YearLast && against_month != Winner::YearLast) {
      throw Error(
          column.quote(first_difference(year_first, against_day == Winner::Neither ? day_first : month_first)) +
          " could have the year first or last, and no other date settles it. Add --date-order ymd, dmy or mdy.");
    }
  }
  const std::size_t row = first_difference(day_first, month_first);
  if (row == day_first.size()) return day_first;
  // A slip or two does not outvote the rest, but a real mixture has no right answer.
  const std::size_t for_day = only_in(day_first, month_first);
  const std::size_t for_month = only_in(month_first, day_first);
  if (for_day > 20 * for_month) return day_first;
  if (for_month > 20 * for_day) return month_first;
  throw Error(column.quote(row) +
              (for_day == 0 ? " could have the day or the month first, and no other date settles it."
                            : " is in a column that mixes day-first and month-first dates.") +
              " Add --date-order dmy or --date-order mdy.");
}

}  // namespace portent
