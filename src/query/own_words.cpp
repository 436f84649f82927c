#include "query/own_words.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

/// In a claim, "a soccer player" is any of that class, and not only one whom a headline calls so.
std::string as_any(const Knowledge& knowledge, const Term& term) {
  std::string joined;
  for (const std::string_view word : absl::StrSplit(term.name, ' ', absl::SkipEmpty()))
    joined.append(1, absl::ascii_toupper(word[0])).append(word.substr(1));
  return term.kind == TermKind::Noun && knowledge.find_class(joined) ? joined : term.name;
}

std::vector<std::string_view> claim_words(std::string_view kind) {
  const auto rows = embedded_rows("io/claims.tsv");
  const auto& row = *std::ranges::find(rows, kind, [](const auto& fields) { return fields[0]; });
  return {row.begin() + 1, row.end()};
}

/// "Someone famous dies" as "a celebrity dies".
std::string with_celebrity(std::string_view words) {
  const std::vector<std::string_view> wordings = claim_words("famous");
  const std::string padded = absl::StrCat(" ", absl::AsciiStrToLower(words), " ");
  for (const std::string_view wording : wordings) {
    const std::size_t at = padded.find(absl::StrCat(" ", wording, " "));
    if (at != std::string::npos)
      return absl::StrCat(words.substr(0, at), wordings[0], words.substr(at + wording.size()));
  }
  return std::string(words);
}

/// Takes "within two days" or "the next day" off the end of a claim, and returns it as "2 days".
std::string take_window(std::string_view& claim) {
  for (const std::string_view words : claim_words("next day")) {
    if (absl::ConsumeSuffix(&claim, words)) return "1 day";
  }
  const std::size_t start = claim.rfind(" within ");
  if (start == std::string_view::npos) return "";
  const std::string_view window = claim.substr(start + std::string_view(" within ").size());
  const std::vector<std::string_view> words = absl::StrSplit(claim.substr(start), ' ', absl::SkipEmpty());
  claim = claim.substr(0, start);
  // "Within days" names no window, and nor does a row of `top`, which goes on to give its count.
  if (window.empty() || absl::StrContains(window, ':')) return "";
  if (words.size() != 3) return std::string(absl::ascii_isdigit(window.front()) ? window : "");
  const std::vector<std::string_view> numbers = claim_words("number");
  const auto spelt = std::ranges::find(numbers, words[1] == "a" || words[1] == "an" ? numbers[0] : words[1]);
  return absl::StrCat(spelt == numbers.end() ? std::string(words[1]) : absl::StrCat(spelt - numbers.begin() + 1), " ",
                      words[2]);
}

}  // namespace

std::vector<std::string> written_forms(const Study& study, std::string_view words) {
  std::vector<std::string> forms;
  const Strings& sentences = study.event_sentences();
  for (std::size_t event = 0; event < sentences.size() && forms.empty(); ++event) {
    if (absl::EqualsIgnoreCase(sentences[event], words)) forms.emplace_back(study.event_names()[event]);
  }
  if (words.size() > kMaxPostBytes || !is_utf8(words)) return forms;

  const Knowledge& knowledge = study.knowledge();
  Progress progress;
  const std::string headline = with_celebrity(words);
  const Draft draft =
      draft_statements(knowledge, std::array<std::string_view, 1>{headline}, std::array{Seconds{0}}, true, progress);
  const Statements read = settle_statements(knowledge, draft, draft.sightings);
  if (read.rows.empty() || read.rows[0].mode == Mode::Denied) return forms;
  const Event event = read.vocabulary.event(read.rows[0].triple);
  for (const std::string& spec : study.options().series) {
    const std::string name = split_series(spec).first;
    if (absl::EndsWithIgnoreCase(" " + read.wordings[0].subject, " " + name))
      forms.push_back(absl::StrCat(name, "|", read.wordings[0].verb, "|"));
  }
  forms.push_back(
      absl::StrCat(as_any(knowledge, event.subject), "|", event.verb, "|", as_any(knowledge, event.object)));
  if (forms.back() != event_name(event)) forms.push_back(event_name(event));
  return forms;
}

Claim split_claim(std::string_view claim) {
  claim = absl::StripSuffix(absl::StripAsciiWhitespace(claim), ".");
  const std::string within = take_window(claim);
  const std::string lower = absl::AsciiStrToLower(claim);
  const auto part = [&](std::size_t first, std::size_t end) {
    return std::string(absl::StripSuffix(absl::StripAsciiWhitespace(claim.substr(first, end - first)), ","));
  };
  const std::vector<std::string_view> openers = claim_words("opener");
  std::size_t start = 0;
  for (const std::string_view opener : openers) {
    if (lower.starts_with(absl::StrCat(opener, " "))) start = opener.size();
  }
  for (const std::string_view opener : openers) {
    const std::size_t at = lower.find(absl::StrCat(" ", opener, " "));
    if (start == 0 && at != std::string::npos) return {part(at + opener.size() + 1, claim.size()), part(0, at), within};
  }
  for (const std::string_view joint : claim_words("joint")) {
    const std::size_t at = lower.find(joint, start);
    if (at != std::string::npos) return {part(start, at), part(at + joint.size(), claim.size()), within};
  }
  throw UsageError(
      excerpt(claim) +
      " is only one event. Name the second, or write the claim like \"whenever a plane crashes, stocks fall\".");
}

}  // namespace portent
