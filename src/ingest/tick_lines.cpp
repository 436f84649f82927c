#include "ingest/tick_lines.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tables/spmf_lines.hpp"

namespace portent {
namespace {

/// Numbers events by their names. Most files use small integers, which need no hashing.
class Items {
 public:
  /// SPMF's "@ITEM=7=name".
  void alias(std::string_view line) {
    const std::vector<std::string_view> parts = absl::StrSplit(line, absl::MaxSplits('=', 2));
    if (parts.size() == 3 && parts[0] == "@ITEM") aliases_[parts[1]] = parts[2];
  }

  void read(std::string_view line, std::vector<EventId>& events) {
    for (const char *at = line.data(), *end = at + line.size(); at != end;) {
      if (*at == ' ' || *at == '\t') {
        ++at;
        continue;
      }
      const char* start = at;
      std::size_t number = 0;
      while (at != end && absl::ascii_isdigit(*at) && number < kSmall) number = number * 10 + (*at++ - '0');
      const char* digits_end = at;
      while (at != end && *at != ' ' && *at != '\t') ++at;
      if (at != digits_end || number >= kSmall || (*start == '0' && at - start > 1)) {
        events.push_back(by_name({start, at}));
        continue;
      }
      if (number >= by_number_.size()) by_number_.resize(2 * number + 1, kUnseen);
      if (by_number_[number] == kUnseen) by_number_[number] = by_name({start, at});
      events.push_back(by_number_[number]);
    }
  }

  GivenEvents take_events() { return std::move(events_); }

 private:
  static constexpr std::size_t kSmall = 1 << 21;
  static constexpr EventId kUnseen = ~EventId{0};

  EventId by_name(std::string_view name) {
    const auto alias = aliases_.find(name);
    return events_.id(GivenEvent::named(alias == aliases_.end() ? name : alias->second));
  }

  GivenEvents events_;
  std::vector<EventId> by_number_;
  absl::flat_hash_map<std::string_view, std::string_view> aliases_;
};

}  // namespace

Records records_from_tick_lines(const Bytes& text, const TimeOptions& options) {
  Records records{.are_events = true, .dated = options.tick && options.tick->is_duration};
  records.event.reserve(text.view.size() / 4);
  records.time.reserve(text.view.size() / 4);
  Items items;
  std::optional<bool> timed;
  std::size_t number = 0;
  Tick tick = 0;
  for (std::string_view line : absl::StrSplit(text.view, line_end(text.view))) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (is_remark(line)) {
      items.alias(line);
      continue;
    }
    Tick time = ++tick;
    if (line.empty()) continue;
    const auto refuse = [&](std::string_view fault) { throw Error(absl::StrCat(text.name, ":", number, ": ", fault)); };
    const std::size_t bar = line.find('|');
    if (timed.value_or(bar != std::string_view::npos) != (bar != std::string_view::npos)) {
      refuse("some lines end in |time and some do not. Give every line a time, or none.");
    }
    timed = bar != std::string_view::npos;
    if (*timed &&
        (!absl::SimpleAtoi(line.substr(bar + 1), &time) || time > kMaxIntegerTime || time < -kMaxIntegerTime)) {
      refuse(excerpt(line.substr(bar + 1)) +
             " is not a time. Write a whole number of at most 18 digits after the bar.");
    }
    if (is_whole_sequence(line)) {
      refuse(
          "this is a database of sequences, with -1 and -2. Portent mines one sequence: write a line for each tick.");
    }
    items.read(line.substr(0, has_utilities(line) ? line.find(':') : bar), records.event);
    records.time.resize(records.event.size(), time);
  }
  records.events = items.take_events();
  records.inputs.push_back(
      {.name = text.name, .rows = records.size(), .locate = [name = text.name](std::size_t) { return name; }});
  return records;
}

}  // namespace portent
