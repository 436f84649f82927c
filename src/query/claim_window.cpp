#include "query/claim_window.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "mine/episodes.hpp"

namespace portent {
namespace {

using Side = ClaimWindow::Side;

struct TimeUnit {
  std::string_view name;
  TickLength length;
  std::int64_t in_plural;
  std::int64_t slack_days;
};

const TimeUnit* find_time_unit(std::string_view word) {
  static const std::vector<TimeUnit> units = [] {
    std::vector<TimeUnit> all;
    for (const auto& row : embedded_rows("query/units.tsv"))
      all.push_back({row[0], parse_tick_length(row[1]), *whole_number(row[2]), *whole_number(row[3])});
    return all;
  }();
  const std::string lower = absl::AsciiStrToLower(word);
  const auto unit = std::ranges::find(units, absl::StripSuffix(lower, "s"), &TimeUnit::name);
  return unit == units.end() ? nullptr : &*unit;
}

/// "two days", "3 to 5 trading days", "weeks", "2d".
struct SaidLength {
  std::optional<TickLength> low;
  std::optional<TickLength> high;
  Seconds slack = 0;
  bool is_counted = false;  ///< Unlike "the week" and "a few weeks".
  bool is_trading = false;
  std::size_t end = 0;
};

TickLength length_or_zero(std::string_view text) {
  if (!text.starts_with('0') || (text.size() > 1 && !absl::ascii_isalpha(text[1])))
    return parse_tick_length(text, "the window");
  // Only "0d" is a day. A bare 0, or one of a shorter unit, is the tick itself.
  return {0, parse_tick_length(absl::StrCat(1, text.substr(1)), "the window").amount >= kDay};
}

std::optional<SaidLength> length_at(const Spoken& words, std::size_t at) {
  const auto word = [&](std::size_t i) { return i < words.size() ? std::string_view(words[i]) : ""; };
  if (const std::string_view code = word(at); code.size() > 1 && absl::StrContains("smhdw", code.back()) &&
                                              absl::ascii_isdigit(code[0]) &&
                                              whole_number(code.substr(0, code.size() - 1)))
    return SaidLength{.high = length_or_zero(code), .is_counted = true, .end = at + 1};
  std::optional<std::int64_t> low, count;
  const std::pair<std::string_view, std::string_view> range = absl::StrSplit(word(at), absl::MaxSplits('-', 1));
  if (const auto few = listed_at(words, at, "few")) {
    at = *few;
  } else if (const auto couple = listed_at(words, at, "couple")) {
    count = 2, at = *couple;
  } else if (whole_number(range.first) && whole_number(range.second)) {
    low = whole_number(range.first), count = whole_number(range.second), ++at;
  } else if (phrase_at(words, at, "a") || phrase_at(words, at, "an") || whole_number(word(at))) {
    count = whole_number(word(at)).value_or(1);
    const std::string_view joint = word(++at);
    if ((joint == "to" || joint == "or" || joint == "and") && whole_number(word(at + 1)))
      low = count, count = whole_number(word(at + 1)), at += 2;
  }
  SaidLength said{.is_counted = count.has_value(), .is_trading = listed_at(words, at, "trading").has_value()};
  at += said.is_trading;
  const TimeUnit* unit = find_time_unit(word(at));
  if (unit == nullptr || (!count && at > 0 && is_capitalised(word(at)))) return std::nullopt;
  said.is_trading |= unit->name == "session";
  if (said.is_trading && unit->length.amount != kDay) return std::nullopt;
  const bool is_plural = word(at++).ends_with('s');
  if (!count && (!is_plural || unit->in_plural > 0)) count = is_plural ? unit->in_plural : 1;
  if (count == 1 && phrase_at(words, at, "or two")) low = 1, count = 2, at += 2;
  const auto times = [&](std::int64_t n) { return TickLength{n * unit->length.amount, unit->length.is_duration}; };
  if (low) said.low = times(*low);
  if (count) said.high = times(*count);
  // "25 days 8 hours"
  for (; said.high && whole_number(word(at)) && find_time_unit(word(at + 1)) != nullptr; at += 2)
    said.high->amount += *whole_number(word(at)) * find_time_unit(word(at + 1))->length.amount;
  said.slack = unit->slack_days * kDay;
  said.end = at;
  return said;
}

std::optional<std::size_t> link_at(const Spoken& words, std::size_t at) {
  return std::max({phrase_at(words, at, "after"), phrase_at(words, at, "following"), listed_at(words, at, "before")});
}

/// Its `end` is that of the whole phrase.
std::optional<SaidLength> match_window(const Spoken& words, std::size_t at, std::string_view phrase) {
  SaidLength said;
  for (const std::string_view part : absl::StrSplit(phrase, ' ')) {
    if (part == ">") {
      if (!link_at(words, at)) return std::nullopt;
    } else if (part == "%") {
      const std::optional<SaidLength> length = length_at(words, at);
      if (!length) return std::nullopt;
      said = *length;
      at = said.end;
    } else if (!phrase_at(words, at++, part)) {
      return std::nullopt;
    }
  }
  said.end = at;
  return said;
}

ClaimWindow window_of_code(std::string_view code) {
  const std::pair<std::string_view, std::string_view> ends = absl::StrSplit(code, absl::MaxSplits("..", 1));
  if (!absl::StrContains(code, "..")) return {.farthest = length_or_zero(code)};
  return {length_or_zero(ends.first), length_or_zero(ends.second)};
}

ClaimWindow window_of_kind(std::string_view kind, std::string_view code, const SaidLength& said) {
  ClaimWindow window = code != "-" ? window_of_code(code) : ClaimWindow{.farthest = said.high};
  window.in_trading_days = said.is_trading;
  if (kind == "around" || kind == "any order") window.side = Side::Around;
  if (kind == "earlier") window.side = Side::Before;
  const bool is_point = kind == "at" || kind == "exactly" || kind == "earlier";
  if (said.low && (is_point || said.low->amount == 0)) {
    window.nearest = said.low;
  } else if (is_point && said.is_counted) {
    const Seconds slack = kind == "exactly" ? 0 : said.slack;
    window.nearest = TickLength{said.high->amount - slack, said.high->is_duration};
    window.farthest->amount += slack;
  }
  return window;
}

[[noreturn]] void refuse_window(const ClaimWindow& window, const Clock& clock, std::string_view fault) {
  throw UsageError(absl::StrCat("the window ", excerpt(window.words), " ", fault, " (--tick ", clock.option(),
                                "). Give one that is, or run again with another --tick."));
}

/// Before it is turned to its side.
LagWindow forward_window(const ClaimWindow& window, const Clock& clock, std::int64_t usual_reach) {
  const auto ticks = [&](TickLength length) {
    // Plain integers are taken for days only where no length is needed.
    const auto count = length.amount == 0 ? 0 : clock.whole_ticks(length);
    if (!count || *count >= kMaxInterval) refuse_window(window, clock, "is no whole number of the study's ticks");
    return *count;
  };
  if (window.in_trading_days && clock.option() != "1d")
    refuse_window(window, clock, "is not one for the study's ticks, which are not days");
  LagWindow lags{1, window.farthest ? ticks(*window.farthest) : usual_reach};
  const std::int64_t day = clock.ticks_in(kDay);
  if (lags.last == 0 && window.farthest->is_duration && clock.dated())
    return ticks({kDay}) == 1 ? LagWindow{0, 0} : LagWindow{0, day - 1, LagWindow::Unit::SameDay};
  lags.first = window.nearest ? ticks(*window.nearest) : std::min<std::int64_t>(1, lags.last);
  if (lags.first > lags.last) throw UsageError("the window " + excerpt(window.words) + " ends before it starts.");
  // "Two days later" is not to the hour.
  if (lags.first == lags.last && lags.first > 0 && lags.first % day == 0 && window.nearest)
    lags = {lags.first - day / 2, lags.last + (day - 1) / 2};
  if (window.in_trading_days) lags.unit = LagWindow::Unit::TradingDays;
  return lags;
}

}  // namespace

bool is_time_unit(std::string_view word) { return find_time_unit(word) != nullptr; }

std::optional<ClaimWindow> take_window(Spoken& words) {
  static const auto rows = embedded_rows("query/windows.tsv");
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::optional<SaidLength> best;
    const std::vector<std::string_view>* row = nullptr;
    for (const auto& candidate : rows) {
      for (const std::string_view phrase : std::span(candidate).subspan(3)) {
        const auto said = match_window(words, at, phrase);
        if (!said || (phrase == "in %" && !said->is_counted)) continue;
        if (!best || said->end > best->end || (said->end == best->end && candidate[2] != "-"))
          best = said, row = &candidate;
      }
    }
    // "For three days after" and "their worst day after" say something else.
    if (!best || (at > 0 && (phrase_at(words, at - 1, "for") ||
                             (best->end == at + 1 && !best->is_counted && !words[at].ends_with('s')))))
      continue;
    ClaimWindow window = window_of_kind((*row)[0], (*row)[2], *best);
    std::size_t end = best->end;
    if (const auto link = link_at(words, end); link && (*link == words.size() || words[*link] == ",")) {
      if (listed_at(words, end, "before")) window.side = Side::Before;
      end = *link;
    }
    window.words = spoken_text(part_of(words, at, end));
    replace_words(words, {at, end}, (*row)[1] == "-" ? Spoken() : Spoken{std::string((*row)[1])});
    words = part_of(words, 0);
    return window;
  }
  return std::nullopt;
}

ClaimWindow parse_window(std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  std::optional<ClaimWindow> window;
  for (Spoken words : {Spoken{"within"} + spoken_words(text), spoken_words(text)}) {
    if (window) break;
    window = take_window(words);
    if (!words.empty()) window.reset();
  }
  if (!window) window = window_of_code(text);
  window->words = text;
  return *window;
}

LagWindow lag_window(const ClaimWindow& window, const Clock& clock, std::int64_t usual_reach) {
  LagWindow lags = forward_window(window, clock, usual_reach);
  if (window.side == Side::Around) return {-lags.last, lags.last, lags.unit};
  if (lags.first == 0)
    lags.order = window.side == Side::After ? LagWindow::Order::FirstEarlier : LagWindow::Order::SecondEarlier;
  return window.side == Side::After ? lags : LagWindow{-lags.last, -lags.first, lags.unit, lags.order};
}

std::string window_words(const LagWindow& window, const Clock& clock) {
  const auto length = [&](std::int64_t lag) {
    return window.unit == LagWindow::Unit::TradingDays ? counted(lag, "trading day") : clock.duration(lag);
  };
  const bool looks_back = window.first < 0 || window.order == LagWindow::Order::SecondEarlier;
  const std::int64_t near = looks_back ? -window.last : window.first;
  const std::int64_t far = looks_back ? -window.first : window.last;
  if (window.unit == LagWindow::Unit::SameDay || (far == 0 && clock.option() == "1d")) {
    return window.order == LagWindow::Order::Any ? "on the same day in any order"
           : looks_back                          ? "on the same day before"
                                                 : "on the same day";
  }
  if (near < 0 || (near == 0 && window.order == LagWindow::Order::Any)) return "within " + length(far) + " either way";
  if (near == 1 || far == 0) return "within " + length(far) + (looks_back ? " before" : "");
  const std::string_view side = looks_back ? " before" : " later";
  if (near == far) return absl::StrCat("exactly ", length(far), side);
  // Both ends in the tick's own unit.
  const std::string tick = length(1);
  const std::pair<std::string_view, std::string_view> one = absl::StrSplit(tick, absl::MaxSplits(' ', 1));
  const std::int64_t size = whole_number(one.first).value_or(1);
  return absl::StrCat(near * size, " to ", counted(far * size, absl::StripSuffix(one.second, "s")), side);
}

}  // namespace portent
