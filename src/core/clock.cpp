#include "core/clock.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

struct Unit {
  std::string_view name;
  Seconds seconds;
};
constexpr std::array<Unit, 5> kUnits{{{"week", kWeek}, {"day", kDay}, {"hour", kHour}, {"minute", 60}, {"second", 1}}};
constexpr std::int64_t kMaxAmount = 1'000'000'000;

const Unit& unit_of(Seconds length) {
  return *std::ranges::find_if(kUnits, [&](const Unit& unit) { return length % unit.seconds == 0; });
}

}  // namespace

TickLength parse_tick_length(std::string_view text, std::string_view option) {
  std::int64_t amount = 1;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), amount);
  const std::string_view written = absl::StripAsciiWhitespace(text.substr(end - text.data()));
  // "1M" is left unread: it could mean a month.
  std::string name = written == "M" ? "M" : absl::AsciiStrToLower(written);
  if (name.size() > 2 && name.ends_with('s')) name.pop_back();
  if (failure != std::errc::result_out_of_range && !text.empty() && amount > 0 && amount <= kMaxAmount) {
    if (name.empty()) return {amount, false};
    for (const Unit& unit : kUnits) {
      if (unit.name.starts_with(name)) return {amount * unit.seconds, true};
    }
  }
  throw UsageError(std::string(option) + " " + excerpt(text) +
                   " is not a length. Write one like 30s, 15m, 6h, 1d or 2w.");
}

// Weeks start on Monday. Short ticks follow one fixed offset, since the wall clock repeats an hour each autumn.
Seconds Clock::origin() const {
  constexpr Seconds kYear2020 = 1'577'836'800;
  if (length_.amount <= kHour) return kYear2020 - zone_.to_wall(kYear2020);
  return length_.amount % kWeek == 0 ? -3 * kDay : 0;
}

Tick Clock::tick(Seconds time) const {
  if (!dated()) return length_.amount == 1 ? time : floor_div(time, length_.amount);
  return floor_div((length_.amount <= kHour ? time : zone_.to_wall(time)) - origin(), length_.amount);
}

std::string Clock::label(Tick tick) const {
  if (!dated()) return std::to_string(start(tick));
  const Seconds time = start(tick) + origin();
  const std::string text = iso_time(length_.amount <= kHour ? zone_.to_wall(time) : time);
  return length_.amount % kDay == 0 ? text.substr(0, text.find('T')) : text;
}

std::string Clock::moment(Seconds time) const { return dated() ? iso_time(zone_.to_wall(time)) : std::to_string(time); }

std::string Clock::duration(std::int64_t ticks) const {
  if (!dated()) return counted(ticks, "tick");
  const Unit& unit = unit_of(length_.amount);
  const std::int64_t count = ticks * (length_.amount / unit.seconds);
  if (count < 100 || unit.seconds >= kDay) return counted(count, unit.name);
  // Nobody can picture 608 hours.
  std::vector<std::string> parts;
  std::int64_t rest = count;
  for (const Unit& part : std::span(kUnits).subspan(1)) {
    const std::int64_t size = part.seconds / unit.seconds;
    if (size == 0 || rest < size) continue;
    parts.push_back(counted(rest / size, part.name));
    rest %= size;
  }
  return absl::StrJoin(parts, " ");
}

std::string Clock::option() const {
  if (!dated()) return std::to_string(length_.amount);
  const Unit& unit = unit_of(length_.amount);
  return std::to_string(length_.amount / unit.seconds) + unit.name.front();
}

std::int64_t Clock::cycle() const { return dated() ? kWeek / std::gcd(length_.amount, kWeek) : 7; }

std::optional<std::int64_t> Clock::whole_ticks(TickLength length) const {
  if (!length.is_duration) return length.amount;
  if (!dated() || length.amount % length_.amount != 0) return std::nullopt;
  return length.amount / length_.amount;
}

std::int64_t Clock::ticks_in(Seconds seconds) const {
  const Seconds length = dated() ? length_.amount : kDay;
  return (seconds + length - 1) / length;
}

}  // namespace portent
