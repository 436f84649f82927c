#include "query/claim.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "happenings/lemma.hpp"
#include "query/claim_split.hpp"
#include "query/event_words.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostClaimWords = 200;
constexpr std::uint32_t kLongestRun = 12;

/// Without the marks around it, or the count that a row of `top` ends with.
std::string_view bare_sentence(std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (const std::size_t colon = text.rfind(": ");
      colon != std::string_view::npos && absl::StrContains(text.substr(colon), " out of "))
    text = text.substr(0, colon);
  for (const auto& [open, close] : {std::pair<std::string_view, std::string_view>("\"", "\""), {"“", "”"}}) {
    if (text.size() > 6 && text.starts_with(open) && text.ends_with(close))
      text = text.substr(open.size(), text.size() - open.size() - close.size());
  }
  return absl::StripAsciiWhitespace(text.substr(0, text.find_last_not_of(".?!") + 1));
}

class ClaimReader {
 public:
  ClaimReader(std::string_view text, const IsEventName& is_name) : text_(text), is_name_(is_name) {}

  Claim of_sentence() && {
    if (take_row(bare_sentence(text_))) return std::move(claim_);
    Spoken words = checked_words(bare_sentence(text_));
    while (take_start(words, "preamble")) {
    }
    // "Will Smith" asks nothing.
    const bool is_question = words.size() > 1 &&
                             (text_.ends_with('?') || !is_capitalised(words[1]) || !phrase_at(words, 0, "will")) &&
                             listed_at(words, 0, "question");
    const bool has_bare_verb = is_question && !listed_at(words, 0, "be");
    if (is_question)
      words = phrase_at(words, 1, "there") ? Spoken{"there", "is"} + part_of(words, 2) : part_of(words, 1);
    take_asides(words);
    if (take_run(words)) return std::move(claim_);
    std::optional<ClaimSides> sides = split_claim(words, has_bare_verb);
    if (!sides) {
      throw UsageError(excerpt(text_) +
                       " is only one event, or Portent cannot tell where the second starts. Write the claim like "
                       "\"whenever a plane crashes, stocks fall\".");
    }
    adopt(std::move(*sides));
    return std::move(claim_);
  }

  Claim of_pair(std::string_view consequent) && {
    ClaimSides sides{checked_words(text_), checked_words(consequent)};
    if (!is_literal(consequent)) take_asides(sides.second);
    adopt(std::move(sides));
    // Spaces and commas may matter in these.
    if (is_literal(text_)) claim_.antecedent = text_;
    if (is_literal(consequent)) claim_.consequent = consequent;
    return std::move(claim_);
  }

 private:
  bool is_literal(std::string_view text) const { return is_coded_event(text) || (is_name_ && is_name_(text)); }

  static Spoken checked_words(std::string_view text) {
    Spoken words = spoken_words(text);
    if (words.size() > kMostClaimWords && !is_coded_event(text))
      throw UsageError(excerpt(text) + " is too long for a claim. Say it in one sentence.");
    return words;
  }

  /// A row's events may hold any word, so its sentence is cut where both halves are names.
  bool take_row(std::string_view sentence) {
    const std::size_t within = sentence.rfind(" within ");
    if (!is_name_ || !sentence.starts_with("After ") || within == std::string_view::npos) return false;
    Spoken tail = spoken_words(sentence.substr(within));
    const std::optional<ClaimWindow> window = take_window(tail);
    const std::string_view events = absl::StripPrefix(sentence.substr(0, within), "After ");
    for (std::size_t comma = events.find(", "); window && tail.empty() && comma != std::string_view::npos;
         comma = events.find(", ", comma + 1)) {
      const std::string_view first = events.substr(0, comma);
      std::string_view second = events.substr(comma + 2);
      const bool is_shared =
          absl::ConsumeSuffix(&second, " (the same one)") || absl::ConsumeSuffix(&second, " (in the same country)");
      if (!is_name_(first) || !is_name_(second)) continue;
      claim_ = {std::string(first), std::string(second), *window};
      if (is_shared) {
        ClaimSides sides{spoken_words(first), spoken_words(events.substr(comma + 2))};
        claim_.same_one = take_same_one(sides.first, sides.second);
      }
      return true;
    }
    return false;
  }

  /// Whatever is said of the claim as a whole.
  void take_asides(Spoken& words) {
    if (!words.empty() && words.back() == "within") words.pop_back();
    take_years(words);
    for (const std::string_view list : {"hedge", "auxiliary", "sharpener"}) take_hedges(words, list);
    if (const auto window = take_window(words)) claim_.window = *window;
  }

  void take_years(Spoken& words) {
    const auto year = [&](std::size_t i) {
      const auto number = i < words.size() && words[i].size() == 4 ? whole_number(words[i]) : std::nullopt;
      return number > 1800 && number < 2100 ? std::optional<int>(*number) : std::nullopt;
    };
    for (std::size_t i = 0; i < words.size(); ++i) {
      std::size_t end = i + 2;
      const bool is_range = phrase_at(words, i, "from") || phrase_at(words, i, "between");
      if (!year(i + 1) ||
          !(is_range ? year(i + 3).has_value() : phrase_at(words, i, "since") || phrase_at(words, i, "in")))
        continue;
      claim_.first_year = year(i + 1);
      if (is_range) end += 2;
      if (!phrase_at(words, i, "since")) claim_.last_year = year(end - 1);
      replace_words(words, {i, end});
      words = part_of(words, 0);
      return;
    }
  }

  void take_hedges(Spoken& words, std::string_view list) {
    for (std::size_t from = 0; const auto found = find_listed(words, list, from);) {
      const auto [at, end] = *found;
      from = at + 1;
      const bool is_name = is_capitalised(words[at]) && (at > 0 || list == "auxiliary");
      const bool is_needed = list == "sharpener" ? !listed_at(words, end, "after") && !listed_at(words, end, "before")
                                                 : at > 0 && (phrase_at(words, at - 1, "as soon") ||
                                                              listed_at(words, at - 1, "determiner") ||
                                                              phrase_at(words, at - 1, "less often"));
      if (is_name || is_needed || phrase_at(words, end, "not") || phrase_at(words, end, "to")) continue;
      if (at > 0 && listed_at(words, at - 1, "negation"))
        refuse_word(text_, spoken_text(part_of(words, at - 1, end)),
                    "Test the claim without them, and read its misses.");
      if (list != "auxiliary")
        claim_.remarks.push_back(excerpt(spoken_text(part_of(words, at, end))) +
                                 " changes no count: see how often, and how soon, below.");
      replace_words(words, *found);
      if (list == "auxiliary") agree_verb(words, at);
      from = at;
    }
    words = part_of(words, 0);
  }

  void set_run(const Spoken& event, std::uint32_t length) {
    if (length < 2 || length > kLongestRun) throw UsageError("a run has 2 to 12 happenings. Ask about one of those.");
    claim_.antecedent = claim_.consequent = spoken_text(event);
    claim_.run_length = length;
    // Two of three deaths may well fall on one day.
    if (length > 2 && !claim_.window.nearest) claim_.window.nearest = TickLength{0, false};
  }

  /// "Celebrities die in threes".
  bool take_run(Spoken words) {
    for (const std::uint32_t length : {2U, 3U, 4U}) {
      if (!take_end(words, absl::StrCat("run ", length))) continue;
      take_end(words, "occurs");
      set_run(words, length);
      return true;
    }
    return false;
  }

  /// How many more of the first event "another one" or "two more die" are; 0 if the words tell something else.
  static std::int64_t repeats_in(Spoken second, const Spoken& first) {
    take_start(second, "there");
    if (listed_at(second, 0, "copycat")) return 1;
    const auto count = second.size() > 1 ? whole_number(second[0]) : std::nullopt;
    if (count) second = part_of(second, 1);
    if (!second.empty() && second.back() == "again") {
      second.pop_back();
    } else if (!take_start(second, "repeat")) {
      return 0;
    }
    const auto lemma = [](const std::string& word) { return lemma_of(absl::AsciiStrToLower(word)); };
    for (std::size_t i = 0; i < second.size(); ++i) {
      if (!listed_at(second, i, "occurs") && !listed_at(second, i, "determiner") &&
          std::ranges::count(first, lemma(second[i]), lemma) == 0)
        return 0;
    }
    return count.value_or(1);
  }

  /// "Stocks do not fall", "there is no flood". "Not in Japan" belongs to the event.
  static bool take_denial(Spoken& words) {
    if (const auto there = listed_at(words, 0, "there"); phrase_at(words, there.value_or(0), "no")) {
      words = part_of(words, there.value_or(0) + 1);
      return true;
    }
    const auto found = find_listed(words, "negation");
    if (!found || listed_at(words, found->end, "preposition") || phrase_at(words, found->end, "guilty") ||
        (found->at > 0 && (words[found->at - 1] == "but" || is_capitalised(words[found->at]))))
      return false;
    const std::string first = words[found->at];
    const bool keeps_be = first == "isn't" || first == "aren't";
    replace_words(words, *found, keeps_be ? Spoken{first.substr(0, first.size() - 3)} : Spoken());
    if (!keeps_be && found->at > 0 && !listed_at(words, found->at - 1, "be")) agree_verb(words, found->at);
    return true;
  }

  void adopt(ClaimSides sides) {
    ClaimWindow& window = claim_.window;
    if (sides.side != ClaimWindow::Side::After && window.side == ClaimWindow::Side::After) window.side = sides.side;
    if (sides.side == ClaimWindow::Side::Around && !window.farthest) {
      window.farthest = TickLength{sides.is_same_day ? 0 : 3 * kDay};
      window.words = sides.is_same_day ? "on the same day" : "around";
    }
    if (!sides.cause.empty())
      claim_.remarks.push_back(excerpt(sides.cause) + " is tested as timing only. No count can show a cause.");
    claim_.expects_absence = sides.is_denied;
    if (!is_literal(spoken_text(sides.second))) {
      claim_.expects_absence ^= take_denial(sides.second);
      if (const std::int64_t more = repeats_in(sides.second, sides.first))
        return set_run(sides.first, static_cast<std::uint32_t>(std::min<std::int64_t>(more, kLongestRun) + 1));
      if (sides.second.size() > 1 && sides.second[0] == "more" && sides.second[1] != "than")
        sides.second.erase(sides.second.begin());
      claim_.same_one = take_same_one(sides.first, sides.second);
    }
    claim_.antecedent = spoken_text(sides.first);
    claim_.consequent = spoken_text(sides.second);
  }

  std::string_view text_;
  const IsEventName& is_name_;
  Claim claim_;
};

}  // namespace

Claim parse_claim(std::string_view antecedent, std::string_view consequent, std::string_view within,
                  const IsEventName& is_name) {
  ClaimReader reader(absl::StripAsciiWhitespace(antecedent), is_name);
  Claim claim = consequent.empty() ? std::move(reader).of_sentence() : std::move(reader).of_pair(consequent);
  if (within.empty()) return claim;
  const ClaimWindow said = std::exchange(claim.window, parse_window(within));
  if (claim.window.side == ClaimWindow::Side::After) claim.window.side = said.side;
  if (claim.run_length > 2 && !claim.window.nearest) claim.window.nearest = TickLength{0, false};
  if (!said.words.empty())
    claim.remarks.push_back(excerpt(said.words) + " gives way to the window " + excerpt(within) + ".");
  return claim;
}

}  // namespace portent
