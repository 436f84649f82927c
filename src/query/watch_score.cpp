#include "query/watch_score.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "chance/sequential.hpp"
#include "core/stable_hash.hpp"
#include "core/text.hpp"
#include "happenings/matcher.hpp"
#include "query/counted_event.hpp"
#include "query/edited.hpp"
#include "query/live_trials.hpp"

namespace portent {
namespace {

constexpr std::uint32_t kFewestToBeatLuck = 3;
constexpr std::uint32_t kFewestToBlameLuck = 5;

Seconds start_of_tick(const Study& study, Tick tick) {
  return typed_time(study, study.clock().label(tick)).value_or(0);
}

std::string percent_words(double chance) {
  return chance < 0.01 ? "under 1%" : chance > 0.99 ? "over 99%" : absl::StrFormat("%.0f%%", 100 * chance);
}

/// Puts the trials of one claim into words.
class TrialTeller {
 public:
  TrialTeller(const Study& study, const Claim& claim, const CountedEvent& first, const CountedEvent& second, Tick named)
      : study_(study), claim_(claim), first_(first), second_(second), named_(named) {}

  /// Nothing of it may have been seen when the claim was named.
  bool is_unseen(const TimedTrial& trial) const { return std::min(trial.start, trial.first) > named_; }

  Alert alert(const LiveTrial& live) const {
    const TimedTrial& trial = live.trial;
    const Clock& clock = study_.clock();
    const bool is_decided = live.is_closed || trial.lag;
    const bool is_void = live.is_closed && !live.is_judged;
    Alert alert{.kind = is_void        ? "not judged"
                        : !is_decided  ? "open"
                        : trial.is_hit ? "hit"
                                       : "miss",
                .time = start_of_tick(study_, std::max(trial.start, trial.lag        ? trial.start + *trial.lag
                                                                    : live.is_closed ? trial.last
                                                                                     : trial.start)),
                .antecedent_time = clock.label(trial.start),
                .closes = clock.label(trial.last),
                .consequent_time = trial.lag ? clock.label(trial.start + *trial.lag) : "",
                .chance = live.chance.value_or(NAN),
                .is_scored = live.is_closed && live.is_judged && live.chance && is_unseen(trial)};
    const std::string who(trial.participant == 0 ? "" : study_.matchers().index().text(trial.participant));
    alert.id = absl::StrCat(alert.antecedent_time, who.empty() ? "" : "/", who, "/", alert.kind);
    alert.text = absl::StrCat(first_.words, who.empty() ? "" : " (" + who + ")", on(), alert.antecedent_time, ". ",
                              outcome_words(live, alert), scoring_words(live, alert));
    alert.text[0] = absl::ascii_toupper(alert.text[0]);
    add_lead(first_.instances[trial.antecedent], alert.posts);
    for (const std::uint32_t instance : trial.consequents) add_lead(second_.instances[instance], alert.posts);
    return alert;
  }

 private:
  bool has_days() const { return study_.clock().option() == "1d"; }
  const char* on() const { return has_days() ? " on " : " at "; }

  std::string outcome_words(const LiveTrial& live, const Alert& alert) const {
    if (alert.kind == "not judged")
      return absl::StrCat("The window closed", on(), alert.closes, ", and is not judged: too little of it is covered.");
    const std::string chance = !live.chance
                                   ? "the archive is too short to give the chance"
                                   : absl::StrCat(has_days() ? "on any such days" : "at any such times", " the chance ",
                                                  alert.kind == "open" ? "is " : "was ", percent_words(*live.chance));
    if (alert.kind == "open") {
      const bool is_overdue = live.trial.last < study_.calendar().last();
      return absl::StrCat("The window ", is_overdue ? "closed" : "closes", on(), alert.closes,
                          is_overdue ? ", and waits for the series' values; " : "; ", chance, ".");
    }
    const std::string what = live.trial.lag ? absl::StrCat(second_.words, on(), alert.consequent_time)
                                            : absl::StrCat("the window closed", on(), alert.closes,
                                                           claim_.expects_absence ? " without the second event" : "");
    return absl::StrCat(live.trial.is_hit ? "Hit: " : "Miss: ", what, "; ", chance, ".");
  }

  const char* scoring_words(const LiveTrial& live, const Alert& alert) const {
    if (!is_unseen(live.trial)) return " It began before the claim was named, so it is not scored.";
    return !live.is_closed && alert.kind != "open" ? " It is scored when the window closes." : "";
  }

  void add_lead(const Instance& instance, std::vector<Post>& posts) const {
    if (!instance.posts.empty()) {
      posts.push_back(std::move(study_.posts().fetch(std::span(instance.posts).first(1))[0]));
    } else if (!instance.text.empty()) {
      posts.push_back({.time = instance.time.value_or(0), .text = instance.text});
    }
  }

  const Study& study_;
  const Claim& claim_;
  const CountedEvent& first_;
  const CountedEvent& second_;
  Tick named_;
};

bool record_beats_luck(const Odds& odds) { return odds.trials >= kFewestToBeatLuck && odds.p_value <= kSignificant; }

std::string record_words(const Odds& odds) {
  if (odds.trials == 0) return "No trial has been scored yet.";
  return absl::StrFormat("%s out of %s, with %.1f expected (p = %.2g). %s", counted(odds.hits, "hit"),
                         with_commas(odds.trials), odds.expected, odds.p_value,
                         record_beats_luck(odds) ? "That beats luck, and shows a link in timing, not a cause."
                         : odds.trials < kFewestToBlameLuck ? "It is too early to tell."
                                                            : "Luck explains this so far.");
}

void keep_score(const Study& study, const Watch& watch, WatchScore& score) {
  Claim claim = read_claim(study, claim_text(watch));
  const LagWindow usual = lag_window(claim.window, study.clock(), study.thresholds().reach());
  if (!claim.window.farthest && study.clock().whole_ticks(watch.usual_reach) != std::max(-usual.first, usual.last)) {
    claim.window.farthest = watch.usual_reach;
    claim.window.words = "that the claim was named with";
  }
  const CountedEvent first = count_words(study, claim.antecedent, claim.own);
  const CountedEvent second =
      claim.consequent == claim.antecedent ? first : count_words(study, claim.consequent, claim.own);
  require_happenings(study, claim.antecedent, first);
  require_happenings(study, claim.consequent, second);
  const ClaimOdds found = claim_odds(study, claim, first, second);

  const Tick named = study.clock().tick(watch.seen_until);
  const TrialTeller teller(study, claim, first, found.is_run ? first : second, named);
  SequentialTest test;
  for (const LiveTrial& live : live_trials(study, claim, first, second, found, named)) {
    const TimedTrial& trial = live.trial;
    if (trial.lag && std::max(trial.start, trial.start + *trial.lag) <= named) continue;
    if (trial.last < named && trial.start <= named) continue;
    const Alert& alert = score.alerts.emplace_back(teller.alert(live));
    if (!alert.is_scored) continue;
    const bool had_beaten_luck = record_beats_luck(test.odds());
    test.add(trial.is_hit, *live.chance);
    if (!had_beaten_luck && record_beats_luck(test.odds())) {
      score.alerts.push_back({"record", "record", "Since it was named: " + record_words(test.odds()),
                              start_of_tick(study, std::max(trial.start, trial.last))});
    }
  }
  score.odds = test.odds();
  score.record = record_words(score.odds);
  if (score.odds.trials >= kFewestToBlameLuck) score.verdict = "luck";
  if (record_beats_luck(score.odds)) score.verdict = "beats luck";
  score.whole_verdict = found.verdict.label;
  if (score.whole_verdict == watch.first_verdict) return;
  score.alerts.push_back({"verdict/" + score.whole_verdict, "verdict",
                          absl::StrCat("On all the news, the verdict has moved from \"", watch.first_verdict,
                                       "\" to \"", score.whole_verdict, "\". ", found.verdict.counts),
                          start_of_tick(study, study.calendar().last())});
}

}  // namespace

ClaimText claim_text(const Watch& watch) {
  return {watch.antecedent, watch.consequent, watch.within, {watch.series, watch.series_time, watch.may_read_files}};
}

WatchScore score_watch(const Study& study, const Watch& watch) {
  WatchScore score{.number = watch.number,
                   .claim = watch.sentence,
                   .named = study.clock().label(study.clock().tick(watch.seen_until)),
                   .first_record = watch.first_record,
                   .first_verdict = watch.first_verdict,
                   .odds = SequentialTest().odds(),
                   .verdict = "cannot tell"};
  try {
    keep_score(study, watch, score);
  } catch (const Error& error) {
    StableHash hash;
    hash.add(std::string_view(error.what()));
    score.record = "It cannot be counted now.";
    score.alerts = {{absl::StrCat("failure/", absl::Hex(hash.value())), "failure",
                     absl::StrCat("The claim cannot be counted now: ", error.what()),
                     start_of_tick(study, study.calendar().last())}};
  }
  std::ranges::stable_sort(score.alerts, {}, &Alert::time);
  return score;
}

}  // namespace portent
