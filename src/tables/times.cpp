#include "tables/times.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "core/text.hpp"
#include "core/zone.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxLength = 80;
constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};
constexpr std::array<std::string_view, 7> kFillers{"t", "at", "of", "st", "nd", "rd", "th"};
/// RFC 2822's zone names, and others that have one meaning.
constexpr std::array<std::pair<std::string_view, int>, 17> kZones{{{"z", 0},
                                                                   {"ut", 0},
                                                                   {"utc", 0},
                                                                   {"gmt", 0},
                                                                   {"est", -5},
                                                                   {"edt", -4},
                                                                   {"cst", -6},
                                                                   {"cdt", -5},
                                                                   {"mst", -7},
                                                                   {"mdt", -6},
                                                                   {"pst", -8},
                                                                   {"pdt", -7},
                                                                   {"bst", 1},
                                                                   {"cet", 1},
                                                                   {"cest", 2},
                                                                   {"jst", 9},
                                                                   {"aest", 10}}};

struct Number {
  std::int64_t value = 0;
  int digits = 0;
};

/// The parts of a written time, in whatever order they came.
class Parts {
 public:
  explicit Parts(std::string_view text) : rest_(text) {}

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
      } else {
        if (std::string_view(" \t,./-").find(c) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
      }
    }
    return true;
  }

  std::optional<ParsedTime> resolve(DateOrder order) const {
    const auto [a, b, c] = numbers_;
    if (count_ != (month_ > 0 ? 2 : 3)) return std::nullopt;
    if (month_ > 0) return a.digits == 4 ? on(a, month_, b.value) : on(b, month_, a.value);
    if (a.digits == 4) return on(a, b.value, c.value);
    if (order == DateOrder::Unknown) return std::nullopt;
    return order == DateOrder::DayFirst ? on(c, b.value, a.value) : on(c, a.value, b.value);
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
      if (++number.digits <= 14) number.value = number.value * 10 + (rest_.front() - '0');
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

  bool take_digits() {
    const Number number = take_number();
    if (take(":")) {
      const Number minute = take_number();
      const Number second = take(":") ? take_number() : Number{0, 2};
      skip_fraction();
      return minute.digits == 2 && second.digits == 2 && set_clock(number.value, minute.value, second.value);
    }
    if (count_ == 0 && (number.digits == 8 || number.digits == 14)) {
      const std::int64_t date = number.digits == 8 ? number.value : number.value / 1'000'000;
      numbers_ = {{{date / 10000, 4}, {date / 100 % 100, 2}, {date % 100, 2}}};
      count_ = 3;
      return number.digits == 8 || set_packed_clock(number.value % 1'000'000);
    }
    if (count_ + (month_ > 0 ? 1 : 0) >= 3) {
      skip_fraction();
      if (number.digits <= 2) return set_clock(number.value, 0, 0);
      return (number.digits == 4 || number.digits == 6) &&
             set_packed_clock(number.value * (number.digits == 4 ? 100 : 1));
    }
    numbers_[count_++] = number;
    return number.digits <= 4;
  }

  bool take_word() {
    const auto length = std::ranges::find_if_not(rest_, absl::ascii_isalpha) - rest_.begin();
    std::string word = absl::AsciiStrToLower(rest_.substr(0, length));
    rest_.remove_prefix(length);
    if ((word == "a" || word == "p") && (take(".m") || take(".M"))) word += 'm';
    if (word == "am" || word == "pm") {
      if (!has_clock_ || clock_ >= 13 * kHour) return has_clock_ && word == "pm";
      clock_ = clock_ % (12 * kHour) + (word == "pm" ? 12 * kHour : 0);
      return true;
    }
    if (std::ranges::find(kFillers, word) != kFillers.end()) return true;
    if (const auto* zone = std::ranges::find(kZones, word, &std::pair<std::string_view, int>::first);
        zone != kZones.end()) {
      offset_ = offset_.value_or(zone->second * kHour);
      return true;
    }
    const auto abbreviates = [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); };
    if (const auto* month = std::ranges::find_if(kMonths, abbreviates); month != kMonths.end() && month_ == 0) {
      month_ = month - kMonths.begin() + 1;
      return true;
    }
    return std::ranges::any_of(kWeekdays, abbreviates);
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
    if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;
    if ((year.digits != 2 && year.digits != 4) || month > 12 || day > 31) return std::nullopt;
    const auto date = std::chrono::year(static_cast<int>(year.value)) / static_cast<int>(month) / static_cast<int>(day);
    if (!date.ok()) return std::nullopt;
    const Seconds midnight = std::chrono::sys_days(date).time_since_epoch().count() * kDay;
    return ParsedTime{midnight + clock_ - offset_.value_or(0), !offset_, has_clock_};
  }

  std::string_view rest_;
  std::array<Number, 3> numbers_{};
  std::size_t count_ = 0;
  std::int64_t month_ = 0;
  Seconds clock_ = 0;
  bool has_clock_ = false;
  std::optional<Seconds> offset_;
};

/// Seconds, or their thousandths, millionths or billionths, from 1973 on. Smaller numbers could be anything.
std::optional<ParsedTime> since_epoch(std::string_view text) {
  double value = 0;
  // A spreadsheet's 1.33E+12 has lost the day.
  if (absl::StrContainsIgnoreCase(text, 'e') && text.size() < 14) return std::nullopt;
  if (!absl::SimpleAtod(text, &value) || !(value >= 1e8 && value < 1e19)) return std::nullopt;
  while (value >= 1e11) value /= 1000;
  return ParsedTime{static_cast<Seconds>(std::floor(value)), false, true};
}

}  // namespace

std::optional<ParsedTime> parse_time(std::string_view text, DateOrder order) {
  if (text.size() > kMaxLength) return std::nullopt;
  const std::string plain = std::ranges::all_of(text, absl::ascii_isascii) ? "" : plain_forms(text);
  if (!plain.empty()) text = plain;
  Parts parts(text);
  const auto time = parts.scan() ? parts.resolve(order) : std::nullopt;
  return time ? time : since_epoch(text);
}

bool is_date(std::string_view text) {
  double number = 0;
  return !absl::SimpleAtod(text, &number) &&
         (parse_time(text, DateOrder::DayFirst) || parse_time(text, DateOrder::MonthFirst));
}

}  // namespace portent
