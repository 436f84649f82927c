#include "tables/times.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tables/time_words.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxLength = 80;

std::int64_t this_year() {
  using namespace std::chrono;
  static const int year = static_cast<int>(year_month_day(floor<days>(system_clock::now())).year());
  return year;
}

struct Number {
  std::int64_t value = 0;
  int digits = 0;
};

/// Gathers the fields of a written time, in whatever order they come.
class TimeScanner {
 public:
  explicit TimeScanner(std::string_view text) : rest_(text) {}

  bool scan() {
    while (!rest_.empty()) {
      const char c = rest_.front();
      if (absl::ascii_isdigit(c)) {
        if (!take_digits()) return false;
      } else if (absl::ascii_isalpha(c)) {
        if (!take_word()) return false;
      } else if ((c == '+' || c == '-') && (has_clock_ || offset_) && (count_ + (month_ > 0 ? 1 : 0) >= 2)) {
        if (!take_offset()) return false;
      } else if ((c == '(' || c == '[') && offset_) {
        rest_ = {};  // A zone's name after its offset.
      } else if (!take("·")) {
        if (std::string_view(" \t,./-_|()").find(c) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
      }
    }
    return true;
  }

  std::optional<ParsedTime> resolve(DateOrder order) const {
    const auto [a, b, c] = numbers_;
    if (count_ != (month_ > 0 ? 2 : 3)) return std::nullopt;
    const bool year_leads = a.digits == 4 || (order == DateOrder::YearFirst && numbers_[count_ - 1].digits <= 2);
    if (month_ > 0) return year_leads ? on(a, month_, b.value) : on(b, month_, a.value);
    if (year_leads) return on(a, b.value, c.value);
    if (order == DateOrder::DayFirst) return on(c, b.value, a.value);
    return order == DateOrder::MonthFirst ? on(c, a.value, b.value) : std::nullopt;
  }

 private:
  bool take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  Number take_number() {
    Number number;
    for (; !rest_.empty() && absl::ascii_isdigit(rest_.front()); rest_.remove_prefix(1)) {
      if (++number.digits <= 17) number.value = number.value * 10 + (rest_.front() - '0');
    }
    return number;
  }

  bool set_clock(std::int64_t hour, std::int64_t minute, std::int64_t second) {
    if (has_clock_ || hour > 24 || minute > 59 || second > 60 || (hour == 24 && minute + second > 0)) return false;
    clock_ = hour * kHour + minute * 60 + std::min<std::int64_t>(second, 59);
    has_clock_ = true;
    return true;
  }

  bool set_packed_clock(std::int64_t hhmmss) { return set_clock(hhmmss / 10000, hhmmss / 100 % 100, hhmmss % 100); }

  void skip_fraction() {
    if (rest_.size() > 1 && (rest_[0] == '.' || rest_[0] == ',') && absl::ascii_isdigit(rest_[1])) {
      rest_.remove_prefix(1);
      take_number();
    }
  }

  /// Whether the rest starts like `pattern`, in which 0 is any digit.
  bool comes(std::string_view pattern) const {
    const auto fits = [](char wanted, char c) { return wanted == '0' ? absl::ascii_isdigit(c) : wanted == c; };
    return std::ranges::equal(pattern, rest_.substr(0, pattern.size()), fits);
  }

  bool take_clock(Number hour) {
    const std::string mark(1, rest_.front());
    take(mark);
    const Number minute = take_number();
    const Number second = comes(mark + "0") && take(mark) ? take_number() : Number{0, 2};
    skip_fraction();
    return minute.digits == 2 && second.digits == 2 && set_clock(hour.value, minute.value, second.value);
  }

  /// YYYYMMDD, perhaps followed by the hour, minute, second and millisecond. Or DDMMYYYY and MMDDYYYY.
  bool set_packed_date(Number number) {
    if (number.digits == 17) number = {number.value / 1000, 14};
    if (number.digits % 2 != 0 || number.digits > 14) return false;
    for (int digits = number.digits; digits < 14; digits += 2) number.value *= 100;
    const std::int64_t date = number.value / 1'000'000;
    numbers_ = {{{date / 10000, 4}, {date / 100 % 100, 2}, {date % 100, 2}}};
    count_ = 3;
    if (number.digits == 8 && (numbers_[1].value == 19 || numbers_[1].value == 20))
      numbers_ = {{{date / 1'000'000, 2}, {date / 10000 % 100, 2}, {date % 10000, 4}}};
    // Seconds since 1970 would otherwise pass for the Middle Ages.
    const bool is_recent = date >= 1800'00'00 && date < 2100'00'00;
    return number.digits == 8 || (is_recent && set_packed_clock(number.value % 1'000'000));
  }

  bool take_digits() {
    const Number number = take_number();
    const bool has_date = count_ + (month_ > 0 ? 1 : 0) >= 3;
    const bool may_be_hour = has_date && number.digits <= 2;
    if (comes(":") || (may_be_hour && (comes(".00") || comes("h00") || comes("-00-00")))) return take_clock(number);
    if (count_ == 0 && number.digits >= 8) return set_packed_date(number);
    if (may_be_hour) return set_clock(number.value, 0, 0);
    if (has_date) {
      skip_fraction();
      return (number.digits == 4 || number.digits == 6) &&
             set_packed_clock(number.value * (number.digits == 4 ? 100 : 1));
    }
    numbers_[count_++] = number;
    return number.digits <= 4;
  }

  bool take_word() {
    const auto length = std::ranges::find_if_not(rest_, absl::ascii_isalpha) - rest_.begin();
    const std::string_view written = rest_.substr(0, length);
    std::string word = absl::AsciiStrToLower(written);
    rest_.remove_prefix(length);
    if ((word == "a" || word == "p") && (take(".m") || take(".M"))) word += 'm';
    if (word == "am" || word == "pm") {
      if (!has_clock_ || clock_ >= 13 * kHour) return has_clock_ && word == "pm";
      clock_ = clock_ % (12 * kHour) + (word == "pm" ? 12 * kHour : 0);
      return true;
    }
    const TimeWord* known = find_time_word(word);
    if (known == nullptr) {
      has_unknown_zone_ = has_clock_ && length >= 3 && length <= 5 && written.ends_with('T');
      return has_unknown_zone_;
    }
    if (known->kind == TimeWord::Kind::Offset) offset_ = offset_.value_or(known->value);
    if (known->kind == TimeWord::Kind::Region) region_ = known;
    return known->kind != TimeWord::Kind::Month || std::exchange(month_, known->value) == 0;
  }

  bool take_offset() {
    const int sign = rest_.front() == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const Number number = take_number();
    const std::int64_t hours = number.digits > 2 ? number.value / 100 : number.value;
    std::int64_t minutes = number.digits > 2 ? number.value % 100 : 0;
    if (take(":")) minutes = take_number().value;
    if (number.digits == 0 || hours > 14 || minutes > 59) return false;
    offset_ = sign * (hours * kHour + minutes * 60);
    return true;
  }

  std::optional<ParsedTime> on(Number year, std::int64_t month, std::int64_t day) const {
    if (year.digits == 2) year.value += year.value + 2000 <= this_year() + 1 ? 2000 : 1900;
    if ((year.digits != 2 && year.digits != 4) || month > 12 || day > 31) return std::nullopt;
    const auto date = std::chrono::year(static_cast<int>(year.value)) / static_cast<int>(month) / static_cast<int>(day);
    if (!date.ok()) return std::nullopt;
    const Seconds midnight = std::chrono::sys_days(date).time_since_epoch().count() * kDay;
    const Seconds wall = midnight + clock_;
    const bool is_wall = !offset_ && region_ == nullptr;
    return ParsedTime{is_wall   ? wall
                      : offset_ ? wall - *offset_
                                : region_zone(*region_).from_wall(wall),
                      is_wall, has_clock_, year.digits == 2, is_wall && has_unknown_zone_};
  }

  std::string_view rest_;
  std::array<Number, 3> numbers_{};
  std::size_t count_ = 0;
  std::int64_t month_ = 0;
  Seconds clock_ = 0;
  bool has_clock_ = false;
  std::optional<Seconds> offset_;
  const TimeWord* region_ = nullptr;
  bool has_unknown_zone_ = false;
};

}  // namespace

DateOrder parse_date_order(std::string_view name) {
  if (name.empty()) return DateOrder::Unknown;
  if (name == "dmy") return DateOrder::DayFirst;
  if (name == "mdy") return DateOrder::MonthFirst;
  if (name == "ymd") return DateOrder::YearFirst;
  throw UsageError("--date-order " + excerpt(name) +
                   " is unknown. Give dmy for day first, mdy for month first, or ymd for year first.");
}

std::optional<ParsedTime> parse_written_time(std::string_view text, DateOrder order) {
  if (text.size() > kMaxLength) return std::nullopt;
  const std::string plain = std::ranges::all_of(text, absl::ascii_isascii) ? "" : plain_forms(text);
  if (!plain.empty()) text = plain;
  // pandas writes a column of integers so once one is missing.
  if (text.ends_with(".0") && text.find_first_not_of("0123456789") == text.size() - 2) text.remove_suffix(2);
  // A minus makes it a count before 1970.
  if (text.starts_with('-')) return std::nullopt;
  TimeScanner scanner(text);
  return scanner.scan() ? scanner.resolve(order) : std::nullopt;
}

double units_per_second(double count) {
  double units = 1;
  while (std::abs(count) > 4.2e9 * units) units *= 1000;
  return units;
}

std::optional<ParsedTime> parse_epoch_time(std::string_view text, std::optional<double> per_second) {
  double count = 0;
  // A spreadsheet's 1.33E+12 has lost the day.
  if (absl::StrContainsIgnoreCase(text, 'e') && text.size() < 14) return std::nullopt;
  if (!absl::SimpleAtod(text, &count) || !(std::abs(count) < 4.2e18)) return std::nullopt;
  const double units = units_per_second(count);
  if (per_second ? units > *per_second : std::abs(count) < 1e8) return std::nullopt;
  return ParsedTime{static_cast<Seconds>(std::floor(count / per_second.value_or(units))), false, true};
}

std::optional<ParsedTime> parse_time(std::string_view text, DateOrder order) {
  const auto time = parse_written_time(text, order);
  return time ? time : parse_epoch_time(text);
}

bool is_date(std::string_view text) {
  const auto reads = [&](DateOrder order) { return parse_written_time(text, order).has_value(); };
  double number = 0;
  return !absl::SimpleAtod(text, &number) &&
         (reads(DateOrder::DayFirst) || reads(DateOrder::MonthFirst) || reads(DateOrder::YearFirst));
}

}  // namespace portent
