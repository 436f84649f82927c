#include "query/claim_odds.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "chance/recurrence.hpp"
#include "core/text.hpp"
#include "query/moments.hpp"
#include "query/words.hpp"
#include "rank/follow_up.hpp"

namespace portent {
namespace {

/// A series that ends early says nothing of the windows after it.
Calendar claim_calendar(const Study& study, const LagWindow& window, const CountedEvent& second) {
  const Calendar& whole = study.calendar();
  if (!second.open.empty()) {
    const std::int64_t holiday = study.clock().ticks_in(kWeek);
    if (second.open.front() > whole.first() + holiday || second.open.back() < whole.last() - holiday) {
      if (auto part = study.calendar_for(window.width(), second.open.front() - 1, second.open.back()))
        return std::move(*part);
    }
  }
  return window.width() == whole.reach() ? whole : study.calendar_for(window.width());
}

void keep_years(const Clock& clock, const Claim& claim, std::vector<Moment>& moments) {
  if (!claim.first_year) return;
  if (!clock.dated()) refuse_word(claim.antecedent, absl::StrCat(*claim.first_year), "The study has no dates.");
  std::erase_if(moments, [&](const Moment& moment) {
    int year = 0;
    return !absl::SimpleAtoi(clock.label(moment.tick).substr(0, 4), &year) || year < claim.first_year ||
           year > claim.last_year.value_or(year);
  });
}

Timing time_run(const Study& study, const Claim& claim, const CountedEvent& event, const Calendar& calendar,
                const TimingTest& test, std::vector<std::string>& remarks) {
  const LagWindow& window = test.window;
  if (claim.expects_absence) refuse_word(claim.antecedent, "not", "Ask whether it does follow itself.");
  if (claim.same_one)
    refuse_word(claim.antecedent, "the same", "One participant's repeat cannot be told from more coverage.");
  if (window.unit != LagWindow::Unit::Ticks || (window.first == 0 && window.last == 0))
    refuse_word(claim.antecedent, claim.window.words, "For an event that follows itself, give a window of days.");
  std::vector<Moment> moments = moments_of(study, event, false);
  keep_years(study.clock(), claim, moments);
  if (const std::size_t retold = drop_retellings(study, event, std::max(-window.first, window.last), moments)) {
    remarks.push_back(absl::StrCat("Left out ", counted(retold, "happening"),
                                   " that may be more coverage of an earlier one, by the names in the headlines."));
  }
  const std::optional<Calendar> years =
      claim.first_year && !moments.empty()
          ? study.calendar_for(window.width(), moments.front().tick - 1, moments.back().tick)
          : std::nullopt;
  return test_recurrence(years ? *years : calendar, test, claim.run_length, std::move(moments));
}

Timing time_pair(const Study& study, const Claim& claim, const CountedEvent& first, const CountedEvent& second,
                 const Calendar& calendar, const TimingTest& test, std::size_t& only_on_own_tick) {
  const bool with_clocks = test.window.first <= 0 && test.window.last >= 0;
  std::vector<Moment> starts = moments_of(study, first, with_clocks);
  std::vector<Moment> ends = moments_of(study, second, with_clocks);
  keep_years(study.clock(), claim, starts);
  if (claim.same_one) {
    starts = by_participant(study, first, starts, claim.same_one->in_first, true);
    ends = by_participant(study, second, ends, claim.same_one->in_second, false);
  }
  std::set<std::pair<std::uint32_t, Tick>> seen;
  for (const Moment& end : ends) seen.emplace(end.participant, end.tick);
  Timing timing = test_timing(calendar, test, std::move(starts), std::move(ends));
  only_on_own_tick = std::ranges::count_if(timing.trials, [&](const TimedTrial& trial) {
    return !trial.lag && seen.contains({trial.participant, trial.start});
  });
  return timing;
}

/// As if all pairs had been searched, in each of so many windows. The run's own search stands for each.
double searched_q(const Study& study, const Odds& odds, double windows) {
  if (std::isnan(odds.p_value)) return NAN;
  const Gate& gate = study.manifest().luck.gate;
  const double statistic = odds.statistic - std::log(windows);
  if (odds.hits < gate.min_hits || statistic < std::max(0.0, gate.min_ratio)) return 1;
  return std::max(std::min(1.0, odds.p_value * windows), study.judge().least_q(statistic));
}

/// The claim as one of the run's further searches found it, if one did.
const LinkWording* as_searched(const Study& study, const Claim& claim, const LagWindow& window,
                               const CountedEvent& first, const CountedEvent& second) {
  if (study.links() == nullptr || !window.is_plain() || claim.expects_absence || claim.first_year) return nullptr;
  Sharing sharing = Sharing::Nothing;
  if (const auto& same = claim.same_one) {
    if (same->in_first != same->in_second || same->in_first == SameOne::Part::Object) return nullptr;
    sharing = same->in_first == SameOne::Part::Country ? Sharing::Country : Sharing::Participant;
  }
  const std::string a = first.name();
  const std::string b = second.name();
  const auto found = std::ranges::find_if(*study.links(), [&](const LinkWording& wording) {
    return wording.allowance > 0 && wording.reach == window.last && wording.sharing == sharing &&
           study.event_names()[wording.antecedent] == a && study.event_names()[wording.consequent] == b;
  });
  return found == study.links()->end() ? nullptr : &*found;
}

/// One name is in both events by design, so only the words and the haste can show one story.
bool is_one_names_story(const Study& study, const Timing& timing, const CountedEvent& first,
                        const CountedEvent& second) {
  constexpr Seconds kCoverage = 3 * kDay;
  const auto prompt = std::ranges::count_if(timing.trials, [&](const TimedTrial& trial) {
    return trial.is_hit && trial.lag && std::abs(*trial.lag) <= study.clock().ticks_in(kCoverage);
  });
  return 2 * prompt > timing.odds.hits || are_one_story(study.knowledge(), first.history.event, second.history.event);
}

std::size_t doubtful_misses(const Timing& timing, const CountedEvent& second) {
  return std::ranges::count_if(timing.trials, [&](const TimedTrial& trial) {
    return !trial.is_hit && has_doubtful(second, trial.first, trial.last);
  });
}

}  // namespace

bool has_doubtful(const CountedEvent& event, Tick first, Tick last) {
  return std::ranges::count(std::ranges::lower_bound(event.instances, first, {}, &Instance::tick),
                            std::ranges::upper_bound(event.instances, last, {}, &Instance::tick), Standing::Doubtful,
                            &Instance::standing) > 0;
}

double posts_per_window(const Study& study, std::int64_t width) {
  return static_cast<double>(study.posts().size() * width) / static_cast<double>(study.calendar().slots());
}

std::string claim_sentence(const Claim& claim, const ClaimOdds& found, const CountedEvent& a, const CountedEvent& b) {
  std::string second = !found.is_run           ? b.words
                       : claim.run_length == 2 ? "another follows"
                                               : absl::StrCat(claim.run_length - 1, " more follow");
  if (claim.expects_absence) second = "it is not the case that " + second;
  if (claim.same_one)
    second += claim.same_one->in_first == SameOne::Part::Country ? " (in the same country)" : " (the same one)";
  std::string when = found.facts.window;
  if (claim.first_year) {
    absl::StrAppend(&when, claim.last_year ? absl::StrCat(", from ", *claim.first_year, " to ", *claim.last_year)
                                           : absl::StrCat(", since ", *claim.first_year));
  }
  const bool looks_ahead =
      found.window.last > 0 ? found.window.first >= 0 : found.window.order == LagWindow::Order::FirstEarlier;
  return episode_sentence(a.words, second, when, found.timing.odds.hits, found.timing.odds.trials,
                          looks_ahead ? "After" : "When");
}

ClaimOdds claim_odds(const Study& study, const Claim& claim, const CountedEvent& first, const CountedEvent& second) {
  const std::int64_t reach = study.thresholds().reach();
  ClaimOdds result{.window = lag_window(claim.window, study.clock(), reach), .is_run = first.name() == second.name()};
  const LagWindow& window = result.window;
  const Calendar calendar = claim_calendar(study, window, second);
  const bool is_read = !second.descriptions.empty();
  const TimingTest test{window, claim.expects_absence, is_read || (window.is_plain() && !result.is_run), second.open};
  result.timing = result.is_run ? time_run(study, claim, first, calendar, test, result.remarks)
                                : time_pair(study, claim, first, second, calendar, test, result.only_on_own_tick);
  Odds& odds = result.timing.odds;

  const bool is_usual_window = claim.window.words.empty() ? window.last > 0 : window.is_plain() && window.last == reach;
  const double windows = is_usual_window ? 1 : windows_to_pick_from(window);
  result.is_episode =
      window.is_plain() && !result.is_run && !claim.expects_absence && !claim.same_one && !claim.first_year;
  const bool is_row = result.is_episode && is_usual_window && calendar.slots() == study.calendar().slots();
  if (result.is_episode) {
    // The features, and the very figures that a run with this window would give.
    const Judge unsearched(calendar, {});
    const Assessor assessor =
        is_row ? study.assessor(study.judge()) : Assessor{study.knowledge(), calendar, unsearched, study.ranker()};
    result.assessment = assessor.assess(first.history.track(), second.history.track());
    odds = result.assessment.odds;
  } else {
    result.assessment.score = NAN;
    result.assessment.features.fill(NAN);
    result.assessment.support = static_cast<std::uint32_t>(
        std::ranges::count_if(result.timing.trials, [](const TimedTrial& trial) { return trial.lag.has_value(); }));
  }
  if (claim.same_one) result.assessment.follow_up = is_one_names_story(study, result.timing, first, second);
  const double apart_from_direction = searched_q(study, odds, windows);
  if (const LinkWording* wording = is_row ? nullptr : as_searched(study, claim, window, first, second)) {
    odds.q_value = std::min(1.0, std::max(odds.p_value, odds.p_direction) * wording->allowance);
  } else if (!is_row) {
    odds.q_value = apart_from_direction;
    if (!std::isnan(odds.p_direction))
      odds.q_value = std::max(odds.q_value, study.judge().direction_q(odds.p_direction * windows));
  }
  result.assessment.odds = odds;

  result.facts = {.odds = odds,
                  .p_any_window = std::isnan(odds.p_value) ? odds.p_value : std::min(1.0, odds.p_value * windows),
                  .effect = effect_of(odds, result.timing.usual),
                  .window = window_words(window, study.clock()),
                  .expects_absence = claim.expects_absence,
                  .second_occurrences = second.history.ticks.size(),
                  .doubtful_misses = claim.expects_absence || claim.same_one || result.is_run
                                         ? 0
                                         : doubtful_misses(result.timing, second),
                  .posts_per_window = is_read ? posts_per_window(study, window.width()) : double{NAN},
                  .lacks_direction = apart_from_direction <= kSignificant && odds.q_value > kSignificant};
  result.verdict = verdict(result.facts, study.clock(), calendar);
  return result;
}

}  // namespace portent
