#include "ingest/period.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/time/civil_time.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

/// The wall time at which a year such as 2012, or a month such as 2012-03, begins or ends.
template <class Span>
std::optional<Seconds> span_limit(const std::string& text, bool is_end) {
  Span span;
  if (!absl::ParseCivilTime(text, &span) || span.year() < 1000 || span.year() > 9999) return std::nullopt;
  return absl::CivilSecond(is_end ? span + 1 : span) - absl::CivilSecond(1970);
}

/// A date, a month or a year, as `--to`, reaches to its end.
Seconds period_limit(const std::string& text, bool is_end, bool dated, const TimeOptions& options) {
  Seconds integer = 0;
  if (!dated && absl::SimpleAtoi(text, &integer)) return integer;
  for (const auto wall : {span_limit<absl::CivilYear>(text, is_end), span_limit<absl::CivilMonth>(text, is_end)}) {
    if (dated && wall) return options.zone.from_wall(*wall) - (is_end ? 1 : 0);
  }
  const auto time = parse_time(text, options.order);
  if (!dated || !time) {
    throw UsageError(absl::StrCat(
        is_end ? "--to " : "--from ", excerpt(text),
        dated ? " is not a date. Write it like 2012-03-13." : " is not an integer, as the input's times are."));
  }
  const Seconds limit = time->seconds + (is_end && !time->has_clock ? kDay : 0);
  return (time->is_wall ? options.zone.from_wall(limit) : limit) - (is_end && !time->has_clock ? 1 : 0);
}

}  // namespace

std::string ShownPeriod::text() const {
  const bool has_clock = last - first < 2 * kDay && (first % kDay != 0 || last % kDay != 0);
  const auto show = [&](Seconds time) {
    return dated ? iso_time(time).substr(0, has_clock ? 19 : 10) : std::to_string(time);
  };
  return show(first) + " to " + show(last);
}

void widen(std::optional<ShownPeriod>& period, const std::optional<ShownPeriod>& other) {
  if (!other) return;
  if (!period) period = other;
  period->first = std::min(period->first, other->first);
  period->last = std::max(period->last, other->last);
}

DayCounts count_days(const std::vector<Seconds>& times) {
  DayCounts counts;
  for (const Seconds time : times) {
    if (time != kNoTime) ++counts[floor_div(time, kDay)];
  }
  return counts;
}

Period core_period(const DayCounts& counts, bool keep_early, bool keep_late) {
  std::size_t total = 0;
  for (const auto& [day, count] : counts) total += count;
  if (total < 10) return {};
  const std::vector<std::pair<Tick, std::size_t>> days(counts.begin(), counts.end());
  const std::size_t few = std::max<std::size_t>(1, total / 100);
  std::size_t first = 0;
  std::size_t last = days.size() - 1;
  for (std::size_t cut = 0; (cut += days[first].second) <= few;) ++first;
  for (std::size_t cut = 0; (cut += days[last].second) <= few;) --last;
  const Tick silence = std::max<Tick>(90, (days[last].first - days[first].first) / 2);
  while (first > 0 && days[first].first - days[first - 1].first <= silence) --first;
  while (last + 1 < days.size() && days[last + 1].first - days[last].first <= silence) ++last;
  return {keep_early ? Period{}.first : days[first].first * kDay,
          keep_late ? Period{}.last : (days[last].first + 1) * kDay - 1};
}

Period given_period(const std::string& from, const std::string& to, bool dated, const TimeOptions& options) {
  Period period;
  if (!from.empty()) period.first = period_limit(from, false, dated, options);
  if (!to.empty()) period.last = period_limit(to, true, dated, options);
  if (period.first > period.last) throw UsageError("--from is later than --to. Swap them.");
  return period;
}

}  // namespace portent
