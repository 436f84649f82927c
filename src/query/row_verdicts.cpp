#include "query/row_verdicts.hpp"

#include <algorithm>

#include "chance/lags.hpp"
#include "core/parallel.hpp"
#include "query/claim_odds.hpp"
#include "query/counted_event.hpp"

namespace portent {
namespace {

std::string_view label_with(const Study& study, const JudgedRow& row, const CountedEvent& second) {
  if (row.odds.hits == 0) {
    const Claim claim{std::string(row.antecedent), std::string(row.consequent)};
    return claim_odds(study, claim, count_words(study, row.antecedent), second).verdict.label;
  }
  const Calendar& calendar = study.calendar();
  VerdictFacts facts{
      .odds = row.odds, .p_any_window = row.odds.p_value, .second_occurrences = second.history.ticks.size()};
  if (!second.descriptions.empty()) facts.posts_per_window = posts_per_window(study, calendar.reach());
  if (2 * row.odds.hits < row.odds.trials && has_doubtful(second, calendar.first(), calendar.last())) {
    const std::vector<Trial> trials = calendar.trials(count_words(study, row.antecedent).history.ticks);
    for (const TrialResult& trial : trial_results(calendar, trials, second.history.ticks))
      facts.doubtful_misses += !trial.is_hit() && has_doubtful(second, trial.start + 1, trial.start + calendar.reach());
  }
  return verdict(facts, study.clock(), calendar).label;
}

}  // namespace

JudgedRow judged_row(const Frame& episodes, std::size_t row, double q_value) {
  const auto count = [&](const char* column) {
    return static_cast<std::uint32_t>(episodes.get<Integers>(column)[row]);
  };
  return {episodes.get<Strings>("antecedent")[row],
          episodes.get<Strings>("consequent")[row],
          count("support"),
          {count("hits"), count("trials"), episodes.get<Reals>("expected")[row], episodes.get<Reals>("p_value")[row],
           q_value}};
}

std::vector<std::string_view> row_verdicts(const Study& study, std::span<const JudgedRow> rows) {
  std::vector<std::string_view> labels(rows.size());
  std::vector<std::size_t> open;
  const double posts = study.posts().has_all() ? posts_per_window(study, study.calendar().reach()) : double{NAN};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const JudgedRow& row = rows[i];
    if (turns_on_second_event(row.odds, row.support, posts)) {
      open.push_back(i);
    } else {
      const VerdictFacts facts{.odds = row.odds, .p_any_window = row.odds.p_value, .second_occurrences = row.support};
      labels[i] = verdict(facts, study.clock(), study.calendar()).label;
    }
  }
  std::ranges::sort(open, {}, [&](std::size_t i) { return rows[i].consequent; });
  parallel_ranges(open.size(), 16, [&](std::size_t first, std::size_t end) {
    CountedEvent second;
    for (std::size_t i = first; i < end; ++i) {
      const JudgedRow& row = rows[open[i]];
      if (i == first || row.consequent != rows[open[i - 1]].consequent) second = count_words(study, row.consequent);
      labels[open[i]] = label_with(study, row, second);
    }
  });
  return labels;
}

}  // namespace portent
