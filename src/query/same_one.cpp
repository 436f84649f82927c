#include "query/same_one.hpp"

#include <absl/strings/strip.h>

#include <algorithm>
#include <utility>

namespace portent {
namespace {

using PartInEvent = SameOne::Part;

std::string without_possessive(std::string_view word) {
  return std::string(absl::StripSuffix(absl::StripSuffix(word, "'s"), "'"));
}

/// Of "a company's shares fall", "a company".
Spoken subject_of(const Spoken& clause) {
  Spoken subject = part_of(clause, 0, verb_position(clause).value_or(0));
  for (std::size_t i = 0; i < subject.size(); ++i) {
    if (without_possessive(subject[i]) == subject[i]) continue;
    subject[i] = without_possessive(subject[i]);
    subject.resize(i + 1);
  }
  return subject;
}

/// Of "Drake backs a team in May", "a team".
Spoken object_of(const Spoken& clause) {
  const Spoken rest = part_of(clause, verb_position(clause).value_or(clause.size()) + 1);
  const auto preposition = find_listed(rest, "preposition", 1);
  return part_of(rest, 0, preposition ? preposition->at : rest.size());
}

bool is_anyone(const Spoken& phrase) {
  return listed_at(phrase, 0, "indefinite") ||
         (!phrase_at(phrase, 0, "the") && !is_capitalised(phrase.back()) && phrase.back().ends_with('s'));
}

std::optional<PartInEvent> part_with(const Spoken& clause, const std::string& noun) {
  const auto word = std::ranges::find(clause, noun, without_possessive);
  if (word == clause.end()) return std::nullopt;
  return std::cmp_less(word - clause.begin(), verb_position(clause).value_or(clause.size())) ? PartInEvent::Subject
                                                                                             : PartInEvent::Object;
}

/// Replaces the first word of `clause` that refers to something in `other`, and returns that.
Spoken resolve_reference(Spoken& clause, const Spoken& other, bool only_opening) {
  const Spoken subject = subject_of(other);
  const Spoken object = object_of(other);
  for (std::size_t i = 0; i < (only_opening ? 1 : clause.size()); ++i) {
    const bool is_possessive = listed_at(clause, i, "possessive") && i + 1 < clause.size();
    // A later "its" is about its own clause, as in "the Fed cuts its rate".
    if (is_possessive ? i == 0 : listed_at(clause, i, "pronoun") || listed_at(clause, i, "personal")) {
      const bool is_thing = !listed_at(clause, i, "personal") && starts_with_person(other) && !object.empty();
      Spoken meant = is_thing ? object : subject;
      if (meant.empty() || listed_at(meant, 0, "pronoun") || listed_at(meant, 0, "possessive")) return {};
      Spoken said = meant;
      if (is_possessive) said.back() += said.back().ends_with('s') ? "'" : "'s";
      replace_words(clause, {i, i + 1}, said);
      return meant;
    }
    const auto noun =
        std::max({phrase_at(clause, i, "the same"), phrase_at(clause, i, "that"), phrase_at(clause, i, "the")});
    for (const Spoken* meant : {&subject, &object}) {
      if (!noun || *noun >= clause.size() || !listed_at(*meant, 0, "indefinite") ||
          without_possessive(clause[*noun]) != meant->back())
        continue;
      replace_words(clause, {i, *noun}, {meant->front()});
      return *meant;
    }
  }
  return {};
}

}  // namespace

std::optional<SameOne> take_same_one(Spoken& first, Spoken& second) {
  if (const auto country = find_listed(second, "same country")) {
    replace_words(second, *country, country->at == 0 ? Spoken{"a", "country"} : Spoken());
    return SameOne{PartInEvent::Country, PartInEvent::Country};
  }
  if (second.size() > 1 && second.back() == "there") {
    second.pop_back();
    return SameOne{PartInEvent::Country, PartInEvent::Country};
  }
  if (take_end(second, "same one")) {
    for (const Spoken& meant : {subject_of(first), object_of(first)}) {
      if (!meant.empty() && part_with(second, meant.back()))
        return SameOne{*part_with(first, meant.back()), *part_with(second, meant.back())};
    }
    return SameOne{PartInEvent::Subject, PartInEvent::Subject};
  }
  Spoken meant = resolve_reference(second, first, false);
  if (meant.empty()) meant = resolve_reference(first, second, true);
  if (meant.empty() || !is_anyone(meant)) return std::nullopt;
  return SameOne{part_with(first, meant.back()).value_or(PartInEvent::Subject),
                 part_with(second, meant.back()).value_or(PartInEvent::Subject)};
}

}  // namespace portent
