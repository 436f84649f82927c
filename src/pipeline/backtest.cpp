#include "pipeline/backtest.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <numeric>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "pipeline/run.hpp"
#include "query/counting.hpp"

namespace portent {
namespace {

Seconds end_of_day(const Study& study, const std::string& date) {
  try {
    return given_period("", date, study.clock().dated(), study.options().input().time).last;
  } catch (const UsageError& error) {
    throw UsageError(absl::StrReplaceAll(error.what(), {{"--to ", "--as-of "}}));
  }
}

KeptInputs inputs_until(const Study& study, Seconds end) {
  KeptInputs inputs = read_kept_inputs(study, "--as-of");
  for (Records* records : {&inputs.posts, &inputs.listed_events})
    records->filter([&](std::size_t row) { return records->time[row] <= end; });
  // What counts as a plunge depends on all of a series' values.
  for (NamedSeries& series : inputs.series)
    std::erase_if(series.points, [&](const SeriesPoint& point) { return point.time > end; });
  std::erase_if(inputs.series, [](const NamedSeries& series) { return series.points.size() < 2; });
  return inputs;
}

/// With the care of a run, so that the record before and the record after are of the same event.
std::vector<Tick> ticks_in_study(const Study& study, const Event& event) {
  const Description description = describe(study.knowledge(), event);
  if (!has_happenings(study, event)) return count_event(study, description).value_or(History()).ticks;
  const auto happenings = find_happenings(study.matchers(), description, study.clock().zone(), Care::Quick);
  return history_of(study.matchers(), study.clock(), event, happenings).ticks;
}

void add_later_odds(Frame& rows, const Study& past, const Study& whole, Tick last_seen, Progress& progress) {
  const auto& antecedents = rows.get<Strings>("antecedent");
  const auto& consequents = rows.get<Strings>("consequent");
  absl::flat_hash_map<std::string_view, std::size_t> places;
  std::vector<Event> events;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    for (const std::string_view name : {antecedents[row], consequents[row]}) {
      if (places.try_emplace(name, events.size()).second) events.push_back(past.frequent_event(name).value());
    }
  }
  progress.begin("Scoring", events.size());
  std::vector<std::vector<Tick>> ticks(events.size());
  parallel_each(events.size(), [&](std::size_t i) {
    ticks[i] = ticks_in_study(whole, events[i]);
    progress.advance(1);
  });
  std::vector<Odds> later;
  Profile profile(whole.calendar());
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    const std::vector<Tick>& starts = ticks[places[antecedents[row]]];
    profile.assign(ticks[places[consequents[row]]]);
    const std::span<const Tick> unseen(std::ranges::upper_bound(starts, last_seen), starts.end());
    later.push_back(whole.judge().odds(unseen, profile));
  }
  rows.add<Integers>("later_hits", later, &Odds::hits);
  rows.add<Integers>("later_trials", later, &Odds::trials);
  rows.add<Reals>("later_expected", later, &Odds::expected);
  rows.add<Reals>("later_p_value", later, &Odds::p_value);
}

}  // namespace

Frame backtest(const Study& study, const std::string& date, const TopQuery& query, Progress& progress) {
  const Clock& clock = study.clock();
  const Calendar& calendar = study.calendar();
  const Seconds end = end_of_day(study, date);
  if (clock.tick(end) < calendar.first() || clock.tick(end) >= calendar.last()) {
    throw UsageError(absl::StrCat("--as-of ", excerpt(date), " leaves no news on one side. Give a day from ",
                                  clock.label(calendar.first()), ", and before ", clock.label(calendar.last()), "."));
  }
  // A finding may have its own window, or a shared name, and the later trials would have neither.
  if (query.by == "link") throw UsageError("--as-of cannot score --by link. Use --by significance.");
  // A wrong query is refused before the long wait.
  ranked_rows(study, study.episodes().take({}), query);
  progress.begin("Reading");
  Run run(study, study.options());
  run.add(inputs_until(study, end), {}, progress);
  const Study past = run.rank(mine_all_pairs(run.prepare(progress), progress), {}, progress);
  Frame rows = top_table(past, query, progress);
  add_later_odds(rows, past, study, clock.tick(end), progress);
  return rows;
}

std::string later_words(const Frame& rows, std::size_t row) {
  const std::int64_t trials = rows.get<Integers>("later_trials")[row];
  if (trials == 0) return "no trial";
  std::string counts = absl::StrCat(rows.get<Integers>("later_hits")[row], " out of ", trials);
  const double expected = rows.get<Reals>("later_expected")[row];
  if (std::isnan(expected)) return counts;
  return absl::StrFormat("%s, with %.1f expected (p = %.2g)", counts, expected, rows.get<Reals>("later_p_value")[row]);
}

std::string backtest_summary(const Frame& rows, const std::string& date) {
  const auto tally = [&](const std::string& prefix) {
    const auto total = [](const auto& values) {
      return std::accumulate(values.begin(), values.end(), 0.0,
                             [](double sum, double value) { return std::isnan(value) ? sum : sum + value; });
    };
    return absl::StrFormat("%.0f hits in %.0f trials, with %.1f expected", total(rows.get<Integers>(prefix + "hits")),
                           total(rows.get<Integers>(prefix + "trials")), total(rows.get<Reals>(prefix + "expected")));
  };
  const auto held = std::ranges::count_if(rows.get<Reals>("later_p_value"), [](double p) { return p <= kSignificant; });
  return absl::StrCat("Up to ", printable(date), ", these rows had ", tally(""), ". Afterwards they had ",
                      tally("later_"), ", and ", held, " of the ", rows.rows(), " had a p of 0.05 or less.");
}

}  // namespace portent
