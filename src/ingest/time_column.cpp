#include "ingest/time_column.hpp"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "ingest/date_order.hpp"
#include "tables/cell_text.hpp"
#include "tables/column_names.hpp"

namespace portent {
namespace {

/// `read(batch, row)` of every row. Rows in time order repeat their cell, which is then read once if it is
/// `all_it_takes`.
template <class Read>
std::vector<Seconds> read_rows(const Table& table, std::optional<std::size_t> all_it_takes, Read read) {
  std::vector<Seconds> times(table.rows());
  parallel_each(table.batches.size(), [&](std::size_t i) {
    const Batch& batch = table.batches[i];
    const Cells cells = batch.columns[all_it_takes.value_or(0)];
    Seconds* out = times.data() + batch.first_row;
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const bool repeats =
          all_it_takes && row > 0 &&
          (cells.times != nullptr ? cells.times[row] == cells.times[row - 1] : cells[row] == cells[row - 1]);
      out[row] = repeats ? out[row - 1] : read(batch, row);
    }
  });
  return times;
}

std::string joined_cells(const Batch& batch, std::size_t row, const std::vector<std::size_t>& columns) {
  return absl::StrJoin(columns, "-", [&](std::string* out, std::size_t column) {
    *out += absl::StripSuffix(bare_cell(batch.columns[column][row]), ".0");
  });
}

class DateReader {
 public:
  DateReader(const Table& table, const TimeFields& fields, const Zone& zone)
      : table_(table),
        fields_(fields),
        zone_(zone),
        sample_(table, fields.date[0]),
        spelling_(fields.date.size() == 1 ? sample_ : ColumnSample(), !fields.clock.empty()),
        is_in_utc_(is_among(name(), table.utc_columns) || absl::EndsWithIgnoreCase(name(), "utc")) {
    if (fields.clock.size() != 1) return;
    for (const std::string& cell : ColumnSample(table, fields.clock[0]).cells) {
      const std::size_t digits = absl::StripSuffix(cell, ".0").size();
      if (read_integer_time(cell) >= 0) clock_digits_ = std::max(clock_digits_, static_cast<int>(digits + digits % 2));
    }
  }

  /// Whether whole numbers here are dates, where they might also be ticks.
  bool has_dates_in_digits() const {
    if (spelling_.could_be_months()) return true;
    if (spelling_.has_six_digit_dates()) {
      const auto [first, last] = std::ranges::minmax(sample_.cells);
      const bool spans_months = sample_.distinct() >= 8 && first.substr(0, 4) != last.substr(0, 4);
      return spans_months || first.starts_with('0') || !fields_.clock.empty() ||
             absl::StrContainsIgnoreCase(name(), "date");
    }
    return sample_.share([&](std::string_view cell) { return spelling_.parse(cell).has_value(); }) >= 0.95 &&
           sample_.mostly([](std::string_view cell) { return cell.size() >= 8; });
  }

  std::vector<Seconds> read(DateOrder order, bool allow_integers) const {
    if (spelling_.could_be_months() && (order == DateOrder::Unknown || !spelling_.has_six_digit_dates())) {
      throw Error(
          absl::StrCat(quote(first_filled_row()),
                       " looks like a year and a month, and Portent needs the day. Write it like 2020-12-01.",
                       spelling_.has_six_digit_dates() ? " If it has the day, add --date-order ymd, dmy or mdy." : "",
                       allow_integers ? " If these are ticks, add --tick 1." : ""));
    }
    const auto needs_order = [&](std::string_view cell) {
      return !spelling_.parse(cell, DateOrder::Unknown) && spelling_.parse(cell, DateOrder::YearFirst);
    };
    std::vector<Seconds> times =
        order != DateOrder::Unknown
            ? read_as(order)
            : read_in_evident_order(
                  {[&](DateOrder tried) { return read_as(tried); }, [&](std::size_t row) { return quote(row); },
                   std::ranges::any_of(sample_.cells, needs_order),
                   sample_.mostly([](std::string_view cell) { return cell.find_first_of("./") < 3; })});
    refuse_split_century(times);
    return times;
  }

 private:
  const std::string& name() const { return table_.columns[fields_.date[0]]; }

  std::string quote(std::size_t row) const {
    return table_.locate(row) + ": " + excerpt(fields_.date_text(table_, row));
  }

  std::size_t first_filled_row() const {
    std::size_t row = 0;
    while (read_integer_time(fields_.date_text(table_, row)) == kNoTime) ++row;
    return row;
  }

  /// Years 20 to 30 would be read partly as the 2020s and partly as the 1920s.
  void refuse_split_century(const std::vector<Seconds>& times) const {
    const auto is_short = [&](std::string_view cell) {
      return spelling_.parse(cell).value_or(ParsedTime{}).has_short_year;
    };
    if (!sample_.mostly(is_short)) return;
    const Seconds last = std::ranges::max(times);
    constexpr Seconds kNearlyACentury = 98 * 365 * kDay;
    const auto early = [&](Seconds time) { return time != kNoTime && last - time > kNearlyACentury; };
    if (const auto found = std::ranges::find_if(times, early); found != times.end())
      throw Error(quote(found - times.begin()) + " could lie in either century. Write the years with four digits.");
  }

  /// A date's time of day, from the columns beside it. Where they hold none, the date stands.
  void add_clock(ParsedTime& time, const Batch& batch, std::size_t row) const {
    std::string text(bare_cell(batch.columns[fields_.clock[0]][row]));
    if (const Seconds number = read_integer_time(text); number >= 0) {
      const Seconds minute = fields_.clock.size() > 1 ? read_integer_time(batch.columns[fields_.clock[1]][row]) : -1;
      text = minute >= 0 ? absl::StrFormat("%d:%02d", number, minute) : absl::StrFormat("%0*d", clock_digits_, number);
    }
    const auto both = parse_written_time(absl::StrCat(iso_time(time.seconds).substr(0, 11), text), DateOrder::Unknown);
    time = both.value_or(time);
  }

  Seconds read_row(const Batch& batch, std::size_t row, DateOrder order) const {
    const Cells& cells = batch.columns[fields_.date[0]];
    std::optional<ParsedTime> time;
    if (cells.times != nullptr) {
      if (cells.times[row] != kNoTime) time = {cells.times[row], true, cells.times[row] % kDay != 0};
    } else if (fields_.date.size() > 1) {
      time = parse_written_time(joined_cells(batch, row, fields_.date), DateOrder::YearFirst);
    } else {
      time = spelling_.parse(cells[row], order);
    }
    if (!time) return kNoTime;
    if (!time->has_clock && time->is_wall && !fields_.clock.empty()) add_clock(*time, batch, row);
    if (!time->is_wall || is_in_utc_) return time->seconds;
    const Seconds instant = zone_.from_wall(time->seconds);
    // Only --timezone can say what such a zone is.
    return time->has_unknown_zone && instant == time->seconds ? kNoTime : instant;
  }

  std::vector<Seconds> read_as(DateOrder order) const {
    return read_rows(table_, fields_.all().size() == 1 ? std::optional(fields_.date[0]) : std::nullopt,
                     [&](const Batch& batch, std::size_t row) { return read_row(batch, row, order); });
  }

  const Table& table_;
  const TimeFields& fields_;
  const Zone& zone_;
  ColumnSample sample_;
  TimeSpelling spelling_;
  bool is_in_utc_;
  int clock_digits_ = 2;  ///< Of a time of day that is written as a number: hh, hhmm or hhmmss.
};

}  // namespace

std::vector<std::size_t> TimeFields::all() const {
  std::vector<std::size_t> columns = date;
  columns.insert(columns.end(), clock.begin(), clock.end());
  return columns;
}

std::string TimeFields::name(const Table& table) const {
  return absl::StrJoin(all(), " + ", [&](std::string* out, std::size_t column) { *out += table.columns[column]; });
}

std::string TimeFields::date_text(const Table& table, std::size_t row) const {
  std::string first = cell_as_text(table, date[0], row);
  const Batch& batch = table.batch_of(row);
  return date.size() == 1 || first.empty() ? first : joined_cells(batch, row - batch.first_row, date);
}

TimeColumn read_time_column(const Table& table, const TimeFields& fields, const TimeOptions& options,
                            bool allow_integers) {
  const DateReader dates(table, fields, options.zone);
  const std::size_t column = fields.date[0];
  const auto is_integer = [](std::string_view cell) { return read_integer_time(cell) != kNoTime; };
  if (allow_integers && fields.date.size() == 1 && ColumnSample(table, column).mostly(is_integer)) {
    const bool as_seconds = options.tick && options.tick->is_duration;
    if (!dates.has_dates_in_digits() || (options.tick && !as_seconds)) {
      const auto read = [&](const Batch& batch, std::size_t row) {
        return read_integer_time(batch.columns[column][row]);
      };
      return {read_rows(table, column, read), as_seconds};
    }
  }
  return {dates.read(options.order, allow_integers)};
}

std::string time_fault(std::string_view cell) {
  if (double number = 0; absl::SimpleAtod(cell, &number) && number > 20'000 && number < 80'000)
    return "looks like a spreadsheet's day number. Format the column as dates, and save it again.";
  if (parse_written_time(cell, DateOrder::DayFirst).value_or(ParsedTime{}).has_unknown_zone)
    return "names a zone that is unknown or has several meanings. Add --timezone, such as Asia/Kolkata.";
  return "is not a date. Write it like 2012-03-13 09:05, or choose another column with --time-column.";
}

}  // namespace portent
