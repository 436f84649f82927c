#include "query/words.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "core/text.hpp"

namespace portent {
namespace {

std::string one_in(double chance) {
  if (chance < 1e-6) return "less than once in a million times";
  const double times = 1 / chance;
  const double step = std::pow(10, std::max(0.0, std::floor(std::log10(times)) - 1));
  return "about once in " + with_commas(static_cast<std::uint64_t>(std::floor(times / step) * step)) + " times";
}

}  // namespace

std::string_view short_verdict(double q_value) {
  return std::isnan(q_value) ? "too short" : q_value <= kSignificant ? "beats luck" : "luck";
}

std::string episode_sentence(std::string_view antecedent, std::string_view consequent, const Clock& clock,
                             std::int64_t lag, std::int64_t hits, std::int64_t trials) {
  const std::string claim = absl::StrCat("After ", antecedent, ", ", consequent, " within ", clock.duration(lag));
  return trials == 0 ? claim : absl::StrCat(claim, ": ", counted(hits, "time"), " out of ", with_commas(trials));
}

std::string too_short_notice(const Clock& clock, const Calendar& calendar) {
  return absl::StrCat("The archive is too short to say what luck would give: that takes about ",
                      clock.duration((kMinCycles + 1) * calendar.stride()), " without gaps.");
}

std::string Verdict::text() const {
  return absl::StrCat(counts, " ", named_beforehand, named_beforehand.empty() ? "" : " ", found_by_searching);
}

Verdict verdict(const Odds& odds, const Clock& clock, const Calendar& calendar) {
  if (odds.trials == 0) {
    return {"There is nothing to count.", "",
            "The first event occurs only just before the archive ends or breaks off."};
  }
  Verdict result{absl::StrCat("Followed ", counted(odds.hits, "time"), " out of ", with_commas(odds.trials), ".")};
  if (std::isnan(odds.expected)) return {result.counts, "", too_short_notice(clock, calendar)};
  // The sentence names the longest lag seen, but luck is reckoned for the whole window.
  absl::StrAppendFormat(&result.counts, " %s %.1f would be expected within %s.",
                        clock.option() == "1d" ? "On any such days" : "At any such times", odds.expected,
                        clock.duration(calendar.reach()));
  if (odds.hits == 0)
    return {result.counts, "", "The pattern does not hold in this archive: it failed every time.", false};
  if (2 * odds.hits < odds.trials && odds.hits <= odds.expected && odds.q_value > kSignificant)
    return {result.counts, "",
            "The pattern does not hold in this archive: it mostly failed, and did no better than luck.", false};
  if (odds.p_value > kSignificant) return {result.counts, "", "Luck explains this."};
  result.named_beforehand = absl::StrFormat(
      "If the pair was named beforehand, luck is an unlikely explanation: it does this well %s (p = %.2g).",
      one_in(odds.p_value), odds.p_value);
  result.found_by_searching = odds.q_value <= kSignificant
                                  ? absl::StrFormat(
                                        "It beats luck even if it was found by searching all pairs (q = %.2g). That "
                                        "shows a link in timing, not a cause.",
                                        odds.q_value)
                                  : absl::StrFormat(
                                        "If it was found by searching, luck explains it: among all pairs, chance alone "
                                        "turns up such patterns (q = %.2g).",
                                        odds.q_value);
  return result;
}

}  // namespace portent
