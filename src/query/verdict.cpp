#include "query/verdict.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "chance/binomial.hpp"
#include "core/text.hpp"
#include "query/words.hpp"

namespace portent {
namespace {

/// Under this many trials not even a perfect record is judged.
constexpr std::uint32_t kFewestTrials = 3;
/// Under this many trials, or second events, a poor record is not.
constexpr std::uint32_t kFewestToRefute = 5;
constexpr double kFewestPostsInWindow = 5;
/// No hit at all refutes nothing where a link this strong might have given none either.
constexpr double kLargeEffect = 10;

std::string one_in(double chance) {
  if (chance < 1e-6) return "less than once in a million times";
  const double times = 1 / chance;
  const double step = std::pow(10, std::max(0.0, std::floor(std::log10(times)) - 1));
  return "about once in " + with_commas(static_cast<std::uint64_t>(std::floor(times / step) * step)) + " times";
}

std::string effect_words(const Effect& effect) {
  const int digits = effect.high - effect.low < 0.5 ? 2 : 1;
  return absl::StrFormat("That is %.*f times as often as usual; between %.*f and %.*f.", digits, effect.ratio, digits,
                         effect.low, digits, effect.high);
}

/// Why the archive cannot settle the claim, and what would. Empty if it can.
std::string open_question(const VerdictFacts& facts) {
  const Odds& odds = facts.odds;
  const bool is_unlikely = odds.p_value <= kSignificant;
  if (odds.trials == 0)
    return "the archive covers the window of no first event, or its headlines name no participant. One that runs on "
           "past them would settle it.";
  if (odds.trials < (is_unlikely ? kFewestTrials : kFewestToRefute)) {
    return absl::StrCat(counted(odds.trials, "trial"), odds.trials == 1 ? " is" : " are", " too few. It takes ",
                        kFewestToRefute,
                        " or more, from a longer archive, a broader first event, or dates of your own.");
  }
  // For a claim of absence, silence would pass for success.
  const bool silence_decides = facts.expects_absence || !is_unlikely;
  if (silence_decides && facts.second_occurrences < kFewestToRefute) {
    return absl::StrCat("the archive has the second event only ", counted(facts.second_occurrences, "time"),
                        ", so a miss may only be a missing headline. A broader wording, a search, or dates of your own "
                        "would settle it.");
  }
  if (odds.hits == 0 && (odds.expected == 0 || (facts.effect && facts.effect->high > kLargeEffect))) {
    return "the second event is reported so seldom that even a strong link might give no hit. More trials, a broader "
           "wording, or dates of your own would settle it.";
  }
  if (silence_decides && facts.posts_per_window < kFewestPostsInWindow && odds.hits < odds.trials) {
    return absl::StrFormat(
        "a window holds only about %.1f posts, so what they leave out may still have happened. An "
        "archive with more coverage would settle it.",
        facts.posts_per_window);
  }
  const auto with_doubtful = static_cast<std::uint32_t>(odds.hits + facts.doubtful_misses);
  // Doubtful happenings would raise luck's count too, so they must be many and decisive.
  if (!is_unlikely && 2 * facts.doubtful_misses >= odds.trials - odds.hits && facts.doubtful_misses > odds.hits &&
      odds.expected >= 0 && binomial_tail(with_doubtful, odds.trials, odds.expected) <= kSignificant) {
    return absl::StrCat(facts.doubtful_misses,
                        " of the misses have a headline that may report the second event. Read "
                        "those, and add the true ones with portent edit: that would settle it.");
  }
  return "";
}

}  // namespace

std::string Verdict::text() const {
  std::string text = counts;
  for (const std::string* part : {&effect, &named_beforehand, &found_by_searching})
    absl::StrAppend(&text, part->empty() ? "" : " ", *part);
  return text;
}

bool turns_on_second_event(const Odds& odds, std::uint32_t support, double posts_per_window) {
  return !(odds.p_value <= kSignificant) && (support < kFewestToRefute || 2 * odds.hits < odds.trials ||
                                             (posts_per_window < kFewestPostsInWindow && odds.hits < odds.trials));
}

Verdict verdict(const VerdictFacts& facts, const Clock& clock, const Calendar& calendar) {
  const Odds& odds = facts.odds;
  Verdict result{.counts = odds.trials == 0
                               ? "There is nothing to count."
                               : absl::StrCat(facts.expects_absence ? "Stayed away " : "Followed ",
                                              counted(odds.hits, "time"), " out of ", with_commas(odds.trials), ".")};
  const auto conclude = [&](std::string_view label, std::string words) {
    result.label = label;
    result.found_by_searching = std::move(words);
    return result;
  };
  if (odds.trials > 0 && !std::isnan(odds.expected)) {
    absl::StrAppendFormat(&result.counts, " %s %.1f would be expected %s.",
                          clock.option() == "1d" ? "On any such days" : "At any such times", odds.expected,
                          facts.window);
  }
  if (facts.effect) result.effect = effect_words(*facts.effect);
  if (odds.trials >= kFewestTrials && std::isnan(odds.expected))
    return conclude("too short", too_short_notice(clock, calendar));
  if (const std::string reason = open_question(facts); !reason.empty() && !(odds.q_value <= kSignificant))
    return conclude("cannot tell", "Cannot tell: " + reason);
  if (odds.hits == 0)
    return conclude("does not hold", "The pattern does not hold in this archive: it failed every time.");
  if (2 * odds.hits < odds.trials && odds.hits <= odds.expected && odds.q_value > kSignificant)
    return conclude("does not hold",
                    "The pattern does not hold in this archive: it mostly failed, and did no better than luck.");
  if (odds.p_value > kSignificant && odds.scheduled > odds.expected) {
    return conclude("luck", absl::StrFormat("The calendar explains this: the same times of other months, quarters or "
                                            "years would give %.1f.",
                                            odds.scheduled));
  }
  if (odds.p_value > kSignificant) return conclude("luck", "Luck explains this.");
  result.named_beforehand = absl::StrFormat(
      "If the pair was named beforehand, luck is an unlikely explanation: it does this well %s (p = %.2g).",
      one_in(odds.p_value), odds.p_value);
  if (facts.p_any_window > odds.p_value)
    absl::StrAppendFormat(&result.named_beforehand, " If the window was picked after looking, p is %.2g.",
                          facts.p_any_window);
  if (odds.q_value <= kSignificant) {
    return conclude("beats luck",
                    absl::StrFormat("It beats luck even if it was found by searching all pairs (q = %.2g). That "
                                    "shows a link in timing, not a cause.",
                                    odds.q_value));
  }
  if (facts.lacks_direction) {
    return conclude("luck",
                    absl::StrFormat("The two come together, but not clearly in this order more than in the other. "
                                    "Sharing their busy spells would explain that (q = %.2g).",
                                    odds.q_value));
  }
  return conclude("luck",
                  absl::StrFormat("If it was found by searching, luck explains it: among all pairs, chance alone "
                                  "turns up such patterns (q = %.2g).",
                                  odds.q_value));
}

}  // namespace portent
