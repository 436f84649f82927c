#include "ingest/dates.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "files/bytes.hpp"
#include "ingest/roles.hpp"
#include "ingest/time_choice.hpp"
#include "tables/column_names.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

/// Nothing unless the file is a bare list, which has no header to tell a table by.
std::optional<std::vector<Seconds>> listed_dates(const std::string& file, const TimeOptions& options, bool dated) {
  Bytes bytes = read_bytes(file);
  if (!is_utf8(bytes.view) && !has_utf16_mark(bytes.view)) return std::nullopt;
  bytes = as_utf8(std::move(bytes), "");
  std::vector<Seconds> times;
  std::size_t number = 0;
  for (std::string_view line : absl::StrSplit(bytes.view, line_end(bytes.view))) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty()) continue;
    const std::optional<Seconds> time = parse_date(line, options, dated);
    if (!time && times.empty() && !is_date(line)) return std::nullopt;
    if (!time)
      throw Error(absl::StrCat(file, ":", number, ": ", excerpt(line), " is no sure date. Write it like 2012-03-13."));
    times.push_back(*time);
  }
  return times;
}

}  // namespace

std::optional<Seconds> parse_date(std::string_view text, const TimeOptions& options, bool dated) {
  text = absl::StripAsciiWhitespace(text);
  if (Seconds step = 0; !dated) return absl::SimpleAtoi(text, &step) ? std::optional(step) : std::nullopt;
  const std::optional<ParsedTime> time = parse_written_time(text, options.order);
  if (!time) return std::nullopt;
  return time->is_wall ? options.zone.from_wall(time->seconds) : time->seconds;
}

std::vector<Seconds> read_dates(const std::string& file, const TimeOptions& options, bool dated) {
  if (auto listed = listed_dates(file, options, dated)) return std::move(*listed);
  const Table table = read_table({file}, {.wanted = usual_names("time"),
                                          .choose = [](const Table& preview) { return preview.columns; },
                                          .keeps_times = true});
  if (!table.skipped.empty()) throw Error(table.skipped[0].where + ": " + table.skipped[0].reason);
  const std::optional<TimeFields> fields = choose_time(table, !dated).fields;
  if (!fields) refuse_missing_column(table, "time", "Call the column of dates \"date\".");
  TimeColumn column = read_time_column(table, *fields, options, !dated);
  if (column.dated != dated)
    throw Error(table.name + ": it has dates, but the study has integer ticks. Give it those.");
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (column.times[row] == kNoTime && !table.is_blank(row))
      throw Error(table.locate(row) + ": " + excerpt(fields->date_text(table, row)) +
                  " is not a date. Write it like 2012-03-13.");
  }
  std::erase(column.times, kNoTime);
  return std::move(column.times);
}

}  // namespace portent
