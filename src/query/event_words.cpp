#include "query/event_words.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "extract/tagger.hpp"
#include "ontology/nouns.hpp"
#include "ontology/verbs.hpp"
#include "query/almanac.hpp"
#include "query/claim_window.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostAlternatives = 8;

/// A sentence's first word has a capital whatever it is.
bool starts_with_adjective(const Spoken& words) {
  Reading reading;
  read_post(absl::AsciiStrToLower(spoken_text(words)), reading);
  return !reading.tokens.empty() && reading.tokens[0].tag == Tag::Adjective;
}

/// "The death of a king" as "a king dies", and "Fed rate cuts" as "Fed cuts rates".
Spoken as_clause(const Spoken& words) {
  static const auto rows = embedded_rows("query/nominals.tsv");
  const std::size_t start = listed_at(words, 0, "determiner") ? 1 : 0;
  for (const auto& row : rows) {
    const auto noun_at = [&](std::size_t at) {
      return std::max(phrase_at(words, at, row[1]), phrase_at(words, at, with_s(row[1])));
    };
    Spoken subject;
    if (const auto end = noun_at(start); end && phrase_at(words, *end, row[0])) subject = part_of(words, *end + 1);
    for (std::size_t at = start + 1; row[0] == "of" && at < words.size(); ++at) {
      if (noun_at(at) != words.size() || find_noun(absl::AsciiStrToLower(words[at - 1] + " " + words[at])) != nullptr ||
          find_listed(part_of(words, 0, at), "preposition"))
        continue;
      subject = part_of(words, start, at);
      subject.back() = std::string(absl::StripSuffix(subject.back(), "'s"));
      const bool is_name = is_capitalised(subject.back()) && !(at == 1 && starts_with_adjective(words)) &&
                           find_noun(absl::AsciiStrToLower(subject.back())) == nullptr;
      if (!is_name && find_singular_noun(absl::AsciiStrToLower(subject.back())) == nullptr) subject.clear();
      if (!is_name && !subject.empty()) subject.insert(subject.begin(), "a");
    }
    if (subject.empty() || (subject.size() > 1 && verb_position(subject))) continue;
    const std::size_t verb = subject.size();
    subject = subject + spoken_words(row[2]);
    agree_verb(subject, verb);
    return subject;
  }
  return words;
}

/// In the words that the tagger reads best.
Spoken as_headline(Spoken words) {
  take_start(words, "there");
  while (take_end(words, "occurs")) {
  }
  if (std::ranges::any_of(words, [](const std::string& word) { return absl::ascii_isdigit(word[0]); }))
    take_end(words, "one day");
  if (const auto famous = find_listed(words, "famous"))
    replace_words(words, *famous, spoken_words(claim_list("famous")[0]));
  if (words.size() > 1 && phrase_at(words, 0, "one")) words[0] = "a";
  if (const auto day = almanac_day(spoken_text(words))) return spoken_words(*day);
  return as_clause(words);
}

void refuse_unhonoured(const Spoken& words, std::string_view text) {
  const auto refuse = [&](std::size_t at, std::size_t end, std::string_view remedy) {
    refuse_word(text, spoken_text(part_of(words, at, end)), remedy);
  };
  constexpr std::string_view kTimeRemedy = R"(Put a time like "within 3 days", "a week later" or "since 2010".)";
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto end = listed_at(words, i, "unhonoured");
    const bool is_in_name = is_capitalised(words[i]) && (i > 0 || (words.size() > 1 && is_capitalised(words[1])));
    if (end && !is_in_name && !phrase_at(words, i, "not guilty"))
      refuse(i, *end, "Name one thing that happens, as a headline would.");
    if (i == 0) continue;
    const bool is_last_of_phrase =
        i + 1 == words.size() || listed_at(words, i + 1, "preposition") || words[i + 1] == ",";
    if (is_time_unit(words[i]) && !is_capitalised(words[i]) && is_last_of_phrase &&
        (listed_at(words, i - 1, "dating") || whole_number(words[i - 1])) && !phrase_at(words, i + 1, "in a row"))
      refuse(i - 1, i + 1, kTimeRemedy);
    const auto number = whole_number(words[i]);
    const bool is_date = listed_at({std::string(absl::StripSuffix(words[i], "s"))}, 0, "calendar") ||
                         (words[i].size() == 4 && number > 1800 && number < 2100 && is_last_of_phrase);
    if (is_date && (phrase_at(words, i - 1, "in") || listed_at(words, i - 1, "on"))) refuse(i, i + 1, kTimeRemedy);
    if (words[i] == "and" && verb_position(part_of(words, 0, i)) && verb_position(part_of(words, i + 1)))
      refuse(i, i + 1, "A claim has two events. Test these one at a time, or join them with \"or\".");
  }
}

/// Takes "outside Japan" out of the words, and returns "Japan".
std::vector<std::string> take_exceptions(Spoken& words) {
  const auto marker = find_listed(words, "except", 1);
  if (!marker || marker->end == words.size()) return {};
  std::size_t end = words.size();
  if (!verb_position(part_of(words, 0, marker->at)))
    end = marker->end + verb_position(part_of(words, marker->end)).value_or(end - marker->end);
  std::vector<std::string> exceptions;
  for (std::size_t first = marker->end, i = first; i <= end; ++i) {
    if (i < end && words[i] != "or" && words[i] != "and" && words[i] != ",") continue;
    Spoken name = part_of(words, first, i);
    take_start(name, "determiner");
    if (!name.empty()) exceptions.push_back(spoken_text(name));
    first = i + 1;
  }
  replace_words(words, {marker->at - (words[marker->at - 1] == ","), end});
  return exceptions;
}

std::optional<std::size_t> last_preposition(const Spoken& words, std::size_t from) {
  for (std::size_t i = words.size(); i-- > from;) {
    if (listed_at(words, i, "preposition")) return i;
  }
  return std::nullopt;
}

bool is_bare_verb_phrase(const Spoken& left, std::size_t verb, const Spoken& right) {
  if (is_capitalised(right[0]) || listed_at(right, 0, "determiner") || listed_at(right, 0, "preposition")) return false;
  if (listed_at(right, 0, "be")) return true;
  const std::string lemma = verb_lemma(right[0]);
  // After an object, "or missiles" is another object, unless the verb has one of its own.
  return !verb_rules(lemma).empty() && (lemma == right[0]) == (verb_lemma(left[verb]) == left[verb]) &&
         (verb + 1 == left.size() || right.size() > 1 || (find_verb(lemma).traits & trait::kAlone)) &&
         (verb + 1 == left.size() || !verb_position(right));
}

/// Gives each side of an "or" the words that it leaves to the other.
void share_words(Spoken& left, Spoken& right) {
  const auto left_verb = verb_position(left);
  if (left_verb && is_bare_verb_phrase(left, *left_verb, right)) {
    const bool needs_rest = *left_verb + 1 == left.size() && !listed_at(right, 0, "be") &&
                            (!(find_verb(verb_lemma(left.back())).traits & trait::kAlone) || phrase_at(right, 1, "by"));
    const Spoken subject = part_of(left, 0, *left_verb);
    if (needs_rest) left = left + part_of(right, 1);
    right = subject + right;
    return;
  }
  const auto right_verb = verb_position(right);
  if (left_verb && right_verb) return;
  const auto preposition = last_preposition(left, left_verb.value_or(1));
  if (left_verb ||
      (preposition && (is_capitalised(right[0]) || phrase_at(right, 0, "the") || listed_at(right, 0, "preposition")))) {
    const std::size_t kept = preposition ? *preposition + !listed_at(right, 0, "preposition") : *left_verb + 1;
    const Spoken shared = part_of(left, 0, kept);
    if (right_verb) left = left + part_of(right, *right_verb);
    right = shared + right;
    return;
  }
  const std::size_t head = listed_at(right, 0, "determiner") ? 1 : 0;
  const bool is_modifier = !country_of(absl::AsciiStrToLower(left.back())).empty();
  const auto setting = preposition ? std::nullopt : find_listed(right, "preposition", 1);
  const std::size_t rest = std::min(right_verb.value_or(right.size()), setting ? setting->at : right.size());
  if (listed_at(left, 0, "determiner") && head == 0 && (is_modifier || !is_capitalised(right[0]))) {
    const std::string article = left[0];
    left = left + part_of(right, is_modifier ? 1 : rest);
    right.insert(right.begin(), article);
  } else {
    left = left + part_of(right, is_modifier ? head + 1 : rest);
  }
}

std::vector<Spoken> alternatives_in(Spoken words, std::string_view text) {
  std::erase(words, "either");
  const auto is_or = [&](std::size_t i) {
    return absl::EqualsIgnoreCase(words[i], "or") && !listed_at(words, i + 1, "comparative");
  };
  std::vector<Spoken> parts;
  std::size_t end = words.size();
  for (std::size_t i = words.size(); i-- > 0;) {
    if (!is_or(i) && (parts.empty() || words[i] != ",")) continue;
    if (Spoken part = part_of(words, i + 1, end); !part.empty()) parts.insert(parts.begin(), std::move(part));
    end = i;
  }
  parts.insert(parts.begin(), part_of(words, 0, end));
  if (parts[0].empty() || parts.size() > kMostAlternatives || (parts.size() == 1 && end < words.size()))
    refuse_word(text, "or", "Put it between two to eight events.");
  // In "Israel or the US strikes Iran or Syria" the middle part belongs to two lists.
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    if (verb_position(parts[i]) && !verb_position(parts[i - 1]) && !verb_position(parts[i + 1])) {
      std::vector<Spoken> all;
      for (std::size_t subject = 0; subject <= i; ++subject) {
        Spoken clause = parts[subject];
        if (Spoken middle = parts[i]; subject < i) share_words(clause, middle);
        all.push_back(clause);
        for (Spoken object : std::span(parts).subspan(i + 1)) share_words(clause, object), all.push_back(object);
      }
      return all;
    }
  }
  if (verb_position(parts[0]) || last_preposition(parts[0], 1)) {
    for (std::size_t i = 1; i < parts.size(); ++i) share_words(parts[i - 1], parts[i]);
  } else {
    for (std::size_t i = parts.size() - 1; i > 0; --i) share_words(parts[i - 1], parts[i]);
  }
  return parts;
}

}  // namespace

bool is_coded_event(std::string_view text) {
  return absl::StrContains(text, '|') || text.starts_with(kSearchPrefix) || text.starts_with(kDatesPrefix);
}

EventTerms event_terms(std::string_view text) {
  if (is_coded_event(text)) return {{std::string(text)}};
  Spoken words = spoken_words(text);
  if (words.empty()) throw UsageError("an event is missing. Write one like a short headline.");
  EventTerms terms{.except = take_exceptions(words)};
  take_start(words, "there");
  for (Spoken& alternative : alternatives_in(std::move(words), text)) {
    const Spoken headline = as_headline(std::move(alternative));
    if (!almanac_day(spoken_text(headline))) refuse_unhonoured(headline, text);
    terms.any.push_back(spoken_text(headline));
  }
  return terms;
}

}  // namespace portent
