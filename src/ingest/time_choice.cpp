#include "ingest/time_choice.hpp"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <set>

#include "tables/column_names.hpp"

namespace portent {
namespace {

/// What a name says of the moment in its column, worst first.
enum class Naming : std::uint8_t { Nothing, OtherMoment, Unusual, Vague, Publication };

Naming naming_of(const std::string& name) {
  if (is_among(name, usual_names("vague_time"))) return Naming::Vague;
  if (is_among(name, usual_names("time"))) return Naming::Publication;
  if (has_word(name, "other_time_word") || absl::StrContains(name, '.')) return Naming::OtherMoment;
  return has_word(name, "publication_word") ? Naming::Publication : Naming::Unusual;
}

bool speaks_of_time(const std::string& name) {
  return has_word(name, "time_word") || absl::EndsWithIgnoreCase(name, "date") ||
         absl::EndsWithIgnoreCase(name, "time");
}

struct TimeCandidate {
  TimeFields fields;
  Naming naming;
  std::vector<Seconds> times;  ///< Of the sampled rows, roughly: their order of day and month is not settled.

  bool dates_most_rows() const {
    return 2 * static_cast<std::size_t>(std::ranges::count(times, kNoTime)) <= times.size();
  }
  std::size_t days() const {
    std::set<Tick> days;
    for (const Seconds time : times) days.insert(floor_div(time, kDay));
    return days.size();
  }
};

/// In the order that reads most of them.
std::vector<Seconds> rough_times(const std::vector<std::string>& cells, const TimeSpelling& spelling) {
  std::vector<Seconds> best(cells.size(), kNoTime);
  for (const DateOrder order : {DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst}) {
    std::vector<Seconds> times;
    times.reserve(cells.size());
    for (const std::string& cell : cells)
      times.push_back(spelling.parse(cell, order).value_or(ParsedTime{kNoTime}).seconds);
    if (std::ranges::count(times, kNoTime) < std::ranges::count(best, kNoTime)) best = std::move(times);
    if (std::ranges::count(best, kNoTime) == 0) break;
  }
  return best;
}

/// Nothing unless most of what the columns hold are times.
std::optional<TimeCandidate> as_candidate(const Table& table, std::vector<std::size_t> date) {
  const std::string& name = table.columns[date[0]];
  const ColumnSample sample(table, date[0]);
  Naming naming = date.size() > 1 ? Naming::Vague : naming_of(name);
  if (date.size() == 1) {
    const auto is_number = [](std::string_view cell) {
      double number = 0;
      return absl::SimpleAtod(cell, &number);
    };
    const bool are_numbers = sample.mostly(is_number);
    if (!are_numbers && !sample.mostly(is_date)) return std::nullopt;
    // Any large number is some time since 1970.
    if (are_numbers && !is_among(name, usual_names("time")) && !speaks_of_time(name)) naming = Naming::Nothing;
    if (naming == Naming::Nothing && absl::StrContainsIgnoreCase(name, "id")) return std::nullopt;
  }
  TimeFields fields = with_clock(table, std::move(date));
  std::vector<std::string> cells;
  for (const std::size_t row : sample_rows(table)) cells.push_back(fields.date_text(table, row));
  const TimeSpelling spelling(fields.date.size() == 1 ? sample : ColumnSample(), !fields.clock.empty());
  std::vector<Seconds> times = rough_times(cells, spelling);
  const std::size_t read = times.size() - std::ranges::count(times, kNoTime);
  const bool are_months = spelling.could_be_months() && naming != Naming::Nothing;
  if (2 * read <= sample.cells.size() && !are_months && fields.date.size() == 1) return std::nullopt;
  if (naming == Naming::Nothing && (read < sample.cells.size() || spelling.has_six_digit_dates())) return std::nullopt;
  // These would be refused, so they come after any column that is not.
  const auto has_unknown_zone = [&](std::string_view cell) {
    return spelling.parse(cell).value_or(ParsedTime{}).has_unknown_zone;
  };
  if (are_months || sample.mostly(has_unknown_zone)) std::ranges::fill(times, kNoTime);
  return TimeCandidate{std::move(fields), naming, std::move(times)};
}

/// Best first by their names, except that a column that is mostly empty comes after those that are not.
std::vector<TimeCandidate> candidates(const Table& table) {
  std::vector<std::vector<std::size_t>> dates;
  const std::vector<std::size_t> usual = usual_columns(table, "time");
  dates.reserve(table.columns.size() + 1);
  for (const std::size_t column : usual) dates.push_back({column});
  std::vector<std::size_t> split;
  for (const char* part : {"year", "month", "day"}) {
    if (const auto columns = usual_columns(table, part); !columns.empty()) split.push_back(columns[0]);
  }
  if (split.size() == 3) dates.push_back(split);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (std::ranges::find(usual, column) == usual.end()) dates.push_back({column});
  }
  std::vector<TimeCandidate> found;
  for (std::vector<std::size_t>& date : dates) {
    const auto uses = [&](const TimeCandidate& other) { return other.fields.clock == date; };
    if (std::ranges::any_of(found, uses)) continue;
    if (auto candidate = as_candidate(table, std::move(date))) found.push_back(std::move(*candidate));
  }
  std::ranges::stable_sort(found, std::greater(), [](const TimeCandidate& candidate) {
    return std::pair(candidate.naming >= Naming::Unusual && candidate.dates_most_rows(), candidate.naming);
  });
  return found;
}

/// A post is fetched after it is published, and an archive in far fewer days than it covers.
bool is_time_of_fetching(const TimeCandidate& chosen, const TimeCandidate& rival, bool must_be_named) {
  if (rival.naming < (must_be_named ? Naming::Vague : Naming::Unusual) || !rival.dates_most_rows()) return false;
  std::size_t both = 0;
  std::size_t earlier = 0;
  std::size_t later = 0;
  for (std::size_t i = 0; i < chosen.times.size(); ++i) {
    if (chosen.times[i] == kNoTime || rival.times[i] == kNoTime) continue;
    ++both;
    earlier += floor_div(rival.times[i], kDay) < floor_div(chosen.times[i], kDay) ? 1 : 0;
    later += rival.times[i] > chosen.times[i] + kDay ? 1 : 0;
  }
  if (20 * later > both || 4 * earlier <= both) return false;
  const bool is_sure = chosen.naming == Naming::Publication;
  if (2 * chosen.days() <= rival.days()) return !is_sure || rival.naming >= Naming::Vague;
  return !is_sure && rival.naming >= chosen.naming;
}

bool is_time_of_day(std::string_view cell) {
  const auto time = parse_written_time(absl::StrCat("2000-01-01T", cell), DateOrder::Unknown);
  return time && time->has_clock;
}

}  // namespace

TimeFields with_clock(const Table& table, std::vector<std::size_t> date) {
  TimeFields fields{std::move(date)};
  const auto has_own_clock = [](std::string_view cell) {
    return !cell.ends_with("T00:00:00") && parse_time(cell, DateOrder::DayFirst).value_or(ParsedTime{}).has_clock;
  };
  if (ColumnSample(table, fields.date[0]).mostly(has_own_clock)) return fields;
  const auto is_clock = [](std::string_view cell) {
    const Seconds number = read_integer_time(cell);
    return number != kNoTime ? number >= 0 && number <= 23'59'59 : is_time_of_day(cell);
  };
  // The column that follows "Post Date" may be "Post Time".
  std::vector<std::size_t> columns = usual_columns(table, "clock");
  if (const std::size_t next = fields.date.back() + 1;
      next < table.columns.size() && has_word(table.columns[next], "clock") &&
      ColumnSample(table, next).mostly([](std::string_view cell) { return absl::StrContains(cell, ':'); }))
    columns.insert(columns.begin(), next);
  for (const std::size_t hour : usual_columns(table, "hour")) columns.push_back(hour);
  for (const std::size_t column : columns) {
    if (column == fields.date[0] || !ColumnSample(table, column).mostly(is_clock)) continue;
    fields.clock = {column};
    const std::vector<std::size_t> minutes = usual_columns(table, "minute");
    if (is_among(table.columns[column], usual_names("hour")) && !minutes.empty()) fields.clock.push_back(minutes[0]);
    break;
  }
  return fields;
}

TimeChoice choose_time(const Table& table, bool allow_integers) {
  std::vector<TimeCandidate> found = candidates(table);
  for (std::size_t i = 1; i < found.size(); ++i) {
    // A date of birth or of release is earlier too, and spread as widely.
    const bool must_be_named = allow_integers || column_key(table.columns[found[0].fields.date[0]]) == "date";
    if (is_time_of_fetching(found[0], found[i], must_be_named)) std::swap(found[0], found[i]);
  }
  TimeChoice choice;
  if (found.empty() || found[0].naming < Naming::Vague) {
    // Ticks; or else a column that is meant to hold times, so that its cells get the blame.
    const auto is_integer = [](std::string_view cell) { return read_integer_time(cell) != kNoTime; };
    for (const std::size_t column : usual_columns(table, "time")) {
      const bool holds_ticks = allow_integers && ColumnSample(table, column).mostly(is_integer);
      const bool has_nothing_better = found.empty() || found[0].naming == Naming::Nothing;
      if (holds_ticks || (has_nothing_better && !choice.fields)) choice.fields = TimeFields{{column}};
      if (holds_ticks) break;
    }
  }
  for (TimeCandidate& candidate : found) {
    if (!choice.fields) {
      choice.fields = std::move(candidate.fields);
    } else if (candidate.naming != Naming::Nothing) {
      choice.rivals.push_back(std::move(candidate.fields));
    }
  }
  return choice;
}

}  // namespace portent
