#include "query/watching.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "query/edited.hpp"
#include "query/event_words.hpp"
#include "query/watch_cache.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

/// Cron starts in another folder.
ClaimText with_full_paths(ClaimText text) {
  if (!text.own.may_read_files) return text;
  for (std::string* words : {&text.antecedent, &text.consequent}) {
    for (const std::string& file : dates_files(*words)) {
      absl::StrReplaceAll(
          {{absl::StrCat(kDatesPrefix, file), absl::StrCat(kDatesPrefix, std::filesystem::absolute(file).string())}},
          words);
    }
  }
  for (std::string& spec : text.own.series) {
    const auto [name, file] = split_series(spec);
    spec = absl::StrCat(name, "=", std::filesystem::absolute(file).string());
  }
  return text;
}

/// The sentence of an explanation, less its count.
std::string bare_claim(const Explanation& found) {
  return found.assessment.odds.trials == 0 ? found.sentence : found.sentence.substr(0, found.sentence.rfind(": "));
}

}  // namespace

WatchScore watch_claim(const Study& study, const ClaimText& given, Progress& progress) {
  const ClaimText text = with_full_paths(given);
  const Claim claim = read_claim(study, text);
  if (claim.first_year) throw UsageError("a watched claim is scored on the days to come. Leave out its years.");
  const Explanation found = explain(study, claim, {0, 0, 0});
  const Clock& clock = study.clock();
  TickLength reach = parse_tick_length(clock.option());
  reach.amount *= study.thresholds().reach();
  Watch watch{.antecedent = text.antecedent,
              .consequent = text.consequent,
              .within = text.within,
              .series = text.own.series,
              .series_time = text.own.series_time,
              .may_read_files = text.own.may_read_files,
              .usual_reach = reach,
              .seen_until = typed_time(study, clock.label(found.last + 1)).value() - 1,
              .sentence = bare_claim(found),
              .first_record = found.verdict.counts,
              .first_verdict = std::string(found.verdict.label)};
  change_watches(study.folder(), [&](Watches& watches) {
    const auto same = std::ranges::find_if(watches.list, [&](const Watch& other) {
      return other.sentence == watch.sentence && other.series == watch.series &&
             dates_files(other.antecedent) == dates_files(watch.antecedent) &&
             dates_files(other.consequent) == dates_files(watch.consequent);
    });
    watch.number = same != watches.list.end() ? same->number : ++watches.last_number;
    if (same == watches.list.end()) watches.list.push_back(watch);
  });
  std::vector<WatchScore> scores = watch_report(study, progress);
  const auto own = std::ranges::find(scores, watch.number, &WatchScore::number);
  if (own == scores.end()) throw Error("the claim was removed as soon as it was saved. Watch it again.");
  return std::move(*own);
}

void remove_watch(const Study& study, std::int64_t number) {
  change_watches(study.folder(), [&](Watches& watches) {
    if (std::erase_if(watches.list, [&](const Watch& watch) { return watch.number == number; }) == 0)
      throw UsageError(absl::StrCat("no watched claim has the number ", number, ". portent watch lists them."));
  });
}

std::vector<WatchScore> watch_report(const Study& study, Progress& progress) {
  const std::vector<Watch> watches = read_watches(study.folder()).list;
  std::vector<WatchScore> scores = current_scores(study, watches, progress);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (Alert& alert : scores[i].alerts) alert.is_new = !watches[i].told.contains(alert.id);
  }
  return scores;
}

std::vector<WatchScore> only_new(std::vector<WatchScore> scores) {
  for (WatchScore& score : scores) std::erase_if(score.alerts, [](const Alert& alert) { return !alert.is_new; });
  std::erase_if(scores, [](const WatchScore& score) { return score.alerts.empty(); });
  return scores;
}

void mark_as_told(const Study& study, std::span<const WatchScore> scores) {
  if (scores.empty()) return;
  change_watches(study.folder(), [&](Watches& watches) {
    for (const WatchScore& score : scores) {
      const auto watch = std::ranges::find(watches.list, score.number, &Watch::number);
      if (watch == watches.list.end()) continue;
      for (const Alert& alert : score.alerts) watch->told.insert(alert.id);
    }
  });
}

}  // namespace portent
