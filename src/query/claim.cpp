#include "query/claim.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/word_table.hpp"

namespace portent {
namespace {

std::span<const std::string_view> claim_words(std::string_view kind) {
  static const WordTable table("query/claims.tsv");
  return table[kind];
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
  const auto numbers = claim_words("number");
  const auto spelt = std::ranges::find(numbers, words[1] == "a" || words[1] == "an" ? numbers[0] : words[1]);
  return absl::StrCat(spelt == numbers.end() ? std::string(words[1]) : absl::StrCat(spelt - numbers.begin() + 1), " ",
                      words[2]);
}

/// The antecedent and the consequent of a claim without its window.
std::pair<std::string, std::string> split_events(std::string_view claim) {
  const std::string lower = absl::AsciiStrToLower(claim);
  const auto part = [&](std::size_t first, std::size_t end) {
    return std::string(absl::StripSuffix(absl::StripAsciiWhitespace(claim.substr(first, end - first)), ","));
  };
  const auto openers = claim_words("opener");
  std::size_t start = 0;
  for (const std::string_view opener : openers) {
    if (lower.starts_with(absl::StrCat(opener, " "))) start = opener.size();
  }
  for (const std::string_view opener : openers) {
    const std::size_t at = lower.find(absl::StrCat(" ", opener, " "));
    if (start == 0 && at != std::string::npos) return {part(at + opener.size() + 1, claim.size()), part(0, at)};
  }
  for (const std::string_view joint : claim_words("joint")) {
    const std::size_t at = lower.find(joint, start);
    if (at != std::string::npos) return {part(start, at), part(at + joint.size(), claim.size())};
  }
  throw UsageError(
      excerpt(claim) +
      " is only one event. Name the second, or write the claim like \"whenever a plane crashes, stocks fall\".");
}

std::optional<ClaimWindow> parse_window(std::string_view words) {
  if (words.empty()) return std::nullopt;
  return ClaimWindow{parse_tick_length(words, "the window"), std::string(words)};
}

}  // namespace

Claim parse_claim(std::string_view antecedent, std::string_view consequent, std::string_view within) {
  if (!consequent.empty()) return {std::string(antecedent), std::string(consequent), parse_window(within)};
  std::string_view sentence = absl::StripSuffix(absl::StripAsciiWhitespace(antecedent), ".");
  const std::string own_window = take_window(sentence);
  auto [first, second] = split_events(sentence);
  return {std::move(first), std::move(second), parse_window(within.empty() ? own_window : within)};
}

std::string as_headline(std::string_view words) {
  const auto wordings = claim_words("famous");
  const std::string padded = absl::StrCat(" ", absl::AsciiStrToLower(words), " ");
  for (const std::string_view wording : wordings) {
    const std::size_t at = padded.find(absl::StrCat(" ", wording, " "));
    if (at != std::string::npos)
      return absl::StrCat(words.substr(0, at), wordings[0], words.substr(at + wording.size()));
  }
  return std::string(words);
}

}  // namespace portent
