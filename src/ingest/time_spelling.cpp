#include "ingest/time_spelling.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/strip.h>

#include <cmath>

namespace portent {
namespace {

constexpr double kNearlyAll = 0.9;

bool is_month(std::string_view cell) {
  const Seconds number = read_integer_time(cell);
  return number >= 1800'01 && number < 2100'00 && number % 100 >= 1 && number % 100 <= 12;
}

}  // namespace

Seconds read_integer_time(std::string_view cell) {
  Seconds value = 0;
  const bool read = absl::SimpleAtoi(absl::StripSuffix(cell, ".0"), &value);
  return read && value >= -kMaxIntegerTime && value <= kMaxIntegerTime ? value : kNoTime;
}

TimeSpelling::TimeSpelling(const ColumnSample& sample, bool has_clock) {
  ColumnSample numbers;
  std::vector<double> counts;
  for (const std::string& cell : sample.cells) {
    if (double count = 0; absl::SimpleAtod(cell, &count) && std::isfinite(count)) {
      numbers.cells.push_back(cell);
      counts.push_back(count);
    }
  }
  if (counts.empty()) return;
  const auto is_read = [&](std::string_view cell) { return parse(cell).has_value(); };

  if (2 * counts.size() > sample.cells.size()) {
    could_be_months_ = !has_clock && numbers.share(is_month) > kNearlyAll;
    // A program that took the date for a number has dropped its leading zero.
    const auto is_short = [&](std::string_view cell) {
      const std::size_t digits = absl::StripSuffix(cell, ".0").size();
      return digits == 6 || (has_clock && digits == 5);
    };
    has_six_digit_dates_ = numbers.share(is_short) > kNearlyAll;
    has_six_digit_dates_ = has_six_digit_dates_ && numbers.share(is_read) > kNearlyAll;
    if (has_six_digit_dates_) return;
  }
  has_packed_dates_ = true;
  has_packed_dates_ = numbers.share(is_read) > kNearlyAll ||
                      numbers.mostly([&](std::string_view cell) { return cell.size() == 8 && is_read(cell); });
  if (has_packed_dates_) return;

  std::ranges::sort(counts, {}, [](double count) { return std::abs(count); });
  const double large = std::abs(counts[counts.size() * 19 / 20]);
  const double units = units_per_second(large);
  // Below this lie a zero that means "unknown", and seconds among milliseconds.
  constexpr double kTwoMonths = 5e6;
  const auto is_early = [&](double count) { return std::abs(count) > kTwoMonths * units && count < 1e8 * units; };
  if (large >= 1e8 && std::ranges::any_of(counts, is_early)) per_second_ = units;
}

std::optional<ParsedTime> TimeSpelling::parse(std::string_view cell, DateOrder order) const {
  if (has_six_digit_dates_) {
    if (const Seconds n = read_integer_time(cell); n >= 0 && n <= 99'99'99)
      return parse_written_time(absl::StrFormat("%02d-%02d-%02d", n / 10000, n / 100 % 100, n % 100), order);
  }
  if (has_packed_dates_) return parse_written_time(cell, order);
  const bool may_be_number = cell.size() < 5 || (cell[4] != '-' && cell[2] != '/');
  const auto time = may_be_number ? parse_epoch_time(cell, per_second_) : std::nullopt;
  return time ? time : parse_written_time(cell, order);
}

std::optional<ParsedTime> TimeSpelling::parse(std::string_view cell) const {
  for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst}) {
    if (const auto time = parse(cell, order)) return time;
  }
  return std::nullopt;
}

}  // namespace portent
