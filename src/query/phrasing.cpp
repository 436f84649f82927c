#include "query/phrasing.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/word_table.hpp"
#include "extract/tagger.hpp"
#include "ontology/nouns.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

Reading tagged(const Spoken& words) {
  Reading reading;
  read_post(spoken_text(words), reading);
  return reading;
}

bool is_tagged_verb(const Reading& reading, std::string_view word) {
  for (std::size_t i = 0; i < reading.tokens.size(); ++i) {
    const Tag tag = reading.tokens[i].tag;
    if (reading.word(i) == word && (tag == Tag::Verb || tag == Tag::Auxiliary)) return true;
  }
  return false;
}

bool is_known_verb(const std::string& word) {
  const std::string lemma = verb_lemma(word);
  return !is_capitalised(word) && (!verb_rules(lemma).empty() || find_verb(lemma).traits != 0);
}

bool may_be_main_verb(const Spoken& words, std::size_t i) {
  if (listed_at(words, i, "particle")) return false;
  if (words[i].ends_with("ing") && verb_lemma(words[i]) != words[i]) return false;
  return i == 0 || !(listed_at(words, i - 1, "determiner") || listed_at(words, i - 1, "preposition") ||
                     listed_at(words, i - 1, "relative") || words[i - 1].ends_with("'s"));
}

bool is_plural_word(const std::string& word) {
  const std::string lower = absl::AsciiStrToLower(word);
  if (lower == "people" || lower == "police" || lower == "they") return true;
  if (find_singular_noun(lower) != nullptr)
    return find_singular_noun(lower)->traits & trait::kPlural && lower.ends_with('s');
  return word.ends_with('s') && !word.ends_with("ss") && (!is_capitalised(word) || find_noun(lower) != nullptr);
}

}  // namespace

Spoken spoken_words(std::string_view text) {
  const std::string plain = absl::StrReplaceAll(text, {{"’", "'"}, {"→", " → "}, {"->", " -> "}, {"\u00a0", " "}});
  Spoken words;
  bool is_quoted = false;
  for (std::string_view word : absl::StrSplit(plain, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    // A search's phrase is one word, whatever it holds.
    const bool continues = is_quoted;
    is_quoted ^= std::ranges::count(word, '"') % 2 != 0;
    const bool has_comma = !is_quoted && word.size() > 1 && (word.ends_with(',') || word.ends_with(';'));
    word.remove_suffix(has_comma);
    continues ? void(absl::StrAppend(&words.back(), " ", word)) : void(words.emplace_back(word));
    if (has_comma) words.emplace_back(",");
  }
  return words;
}

std::string spoken_text(const Spoken& words) {
  std::string text;
  for (const std::string& word : words) absl::StrAppend(&text, text.empty() || word == "," ? "" : " ", word);
  return text;
}

Spoken part_of(const Spoken& words, std::size_t first, std::size_t end) {
  end = std::min(end, words.size());
  while (first < end && words[first] == ",") ++first;
  while (first < end && words[end - 1] == ",") --end;
  return first < end ? Spoken(words.begin() + first, words.begin() + end) : Spoken();
}

Spoken operator+(Spoken words, const Spoken& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

void replace_words(Spoken& words, Stretch stretch, const Spoken& with) {
  words.insert(words.erase(words.begin() + stretch.at, words.begin() + stretch.end), with.begin(), with.end());
}

std::span<const std::string_view> claim_list(std::string_view list) {
  static const WordTable table("query/claims.tsv");
  return table[list];
}

std::optional<std::size_t> phrase_at(const Spoken& words, std::size_t at, std::string_view phrase) {
  for (const std::string_view word : absl::StrSplit(phrase, ' ')) {
    if (at >= words.size() || !absl::EqualsIgnoreCase(words[at], word)) return std::nullopt;
    ++at;
  }
  return at;
}

std::optional<std::size_t> listed_at(const Spoken& words, std::size_t at, std::string_view list) {
  std::optional<std::size_t> end;
  for (const std::string_view phrase : claim_list(list)) end = std::max(end, phrase_at(words, at, phrase));
  return end;
}

std::optional<Stretch> find_listed(const Spoken& words, std::string_view list, std::size_t from) {
  for (std::size_t at = from; at < words.size(); ++at) {
    if (const auto end = listed_at(words, at, list)) return Stretch{at, *end};
  }
  return std::nullopt;
}

bool take_start(Spoken& words, std::string_view list) {
  const auto end = listed_at(words, 0, list);
  if (end) words = part_of(words, *end);
  return end.has_value();
}

bool take_end(Spoken& words, std::string_view list) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (listed_at(words, at, list) != words.size()) continue;
    words = part_of(words, 0, at);
    return true;
  }
  return false;
}

std::optional<std::int64_t> whole_number(std::string_view word) {
  if (std::uint32_t number = 0; absl::SimpleAtoi(absl::StrReplaceAll(word, {{",", ""}}), &number)) return number;
  const auto numbers = claim_list("number");
  const auto spelt = std::ranges::find(numbers, absl::AsciiStrToLower(word));
  return spelt == numbers.end() ? std::nullopt : std::optional(spelt - numbers.begin() + 1);
}

bool is_capitalised(std::string_view word) { return !word.empty() && absl::ascii_isupper(word[0]); }

std::optional<std::size_t> verb_position(const Spoken& words, std::size_t from) {
  const Reading reading = tagged(words);
  for (std::size_t i = from; i < words.size(); ++i) {
    if (may_be_main_verb(words, i) && is_tagged_verb(reading, words[i])) return i;
  }
  // In so few words the tagger may take a verb for a noun. It is none if it agrees with a subject before it.
  for (std::size_t i = std::max<std::size_t>(from, 1); i < words.size(); ++i) {
    if (!may_be_main_verb(words, i) || !is_known_verb(words[i])) continue;
    const bool is_bare = verb_lemma(words[i]) == words[i];
    const bool has_single_subject = is_capitalised(words[i - 1]) || listed_at(words, 0, "determiner");
    if (is_plural_word(words[i - 1]) ? is_bare : words[i].ends_with('s') && has_single_subject) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> bare_verb_position(const Spoken& words) {
  std::optional<std::size_t> found;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!may_be_main_verb(words, i) || !is_known_verb(words[i]) || verb_lemma(words[i]) != words[i]) continue;
    // In "the stock market crash", only the last can be the verb.
    if (found && *found + 1 != i) break;
    found = i;
    if (is_plural_word(words[i - 1])) break;
  }
  return found;
}

void agree_verb(Spoken& words, std::size_t verb) {
  if (verb == 0 || verb >= words.size() || is_capitalised(words[verb]) || verb_lemma(words[verb]) != words[verb])
    return;
  const auto preposition = find_listed(words, "preposition", 1);
  if (!is_plural_word(words[verb - 1]) ||
      (preposition && preposition->at < verb && listed_at(words, 0, "indefinite"))) {
    words[verb] = third_person(words[verb]);
  } else if (words[verb] == "be") {
    words[verb] = "are";
  }
}

std::optional<std::size_t> second_clause_position(const Spoken& words) {
  const auto first = verb_position(words);
  if (!first) return std::nullopt;
  if (const auto there = find_listed(words, "there", *first + 1)) return there->at;
  auto second = verb_position(words, *first + 2);
  if (!second && words.size() > *first + 2 && is_known_verb(words.back())) second = words.size() - 1;
  if (!second) return std::nullopt;
  // Its subject starts at a determiner, or is a name, or a single word or a known compound.
  std::size_t start = *second - 1;
  const auto may_extend = [&] { return start > *first + 1; };
  while (may_extend() && is_capitalised(words[start]) && is_capitalised(words[start - 1])) --start;
  if (may_extend() && find_noun(absl::AsciiStrToLower(words[start - 1] + " " + words[start])) != nullptr) --start;
  if (may_extend() && (listed_at(words, start - 1, "determiner") || listed_at(words, start - 1, "famous"))) --start;
  return start;
}

bool starts_with_person(const Spoken& words) {
  const Reading reading = tagged(words);
  return !reading.tokens.empty() && reading.tokens[0].name == NameKind::Person;
}

void refuse_word(std::string_view text, std::string_view word, std::string_view remedy) {
  throw UsageError(absl::StrCat("Portent cannot honour the ", absl::StrContains(word, ' ') ? "words " : "word ",
                                excerpt(word), " in ", excerpt(text), ", so it gives no verdict. ", remedy));
}

}  // namespace portent
