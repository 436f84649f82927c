#include "query/claim_split.hpp"

#include <algorithm>

#include "ontology/verbs.hpp"
#include "query/almanac.hpp"
#include "query/event_words.hpp"

namespace portent {
namespace {

using Sides = std::optional<ClaimSides>;

/// Words of a list that join two events.
struct Joint {
  std::string_view list;
  Stretch words;
};

std::optional<Joint> joint_at(const Spoken& words, std::size_t at, std::initializer_list<std::string_view> lists) {
  std::optional<Joint> longest;
  for (const std::string_view list : lists) {
    const auto end = listed_at(words, at, list);
    if (end && *end < words.size() && (!longest || *end > longest->words.end)) longest = Joint{list, {at, *end}};
  }
  return longest;
}

std::optional<Joint> clause_joint_at(const Spoken& words, std::size_t at) {
  if (auto joint = joint_at(words, at, {"after", "before", "during", "around"})) return joint;
  const auto joint = joint_at(words, at, {"on", "near"});
  if (!joint) return std::nullopt;
  const std::size_t comma = std::find(words.begin() + at, words.end(), ",") - words.begin();
  const std::string day = spoken_text(part_of(words, joint->words.end, comma));
  return almanac_day(day) || day.starts_with(kDatesPrefix) ? joint : std::nullopt;
}

ClaimSides sides_of_clause(std::string_view list, Spoken first, Spoken second) {
  ClaimSides sides{std::move(first), std::move(second)};
  sides.is_same_day = list == "during" || list == "on";
  if (list != "after") sides.side = list == "before" ? ClaimWindow::Side::Before : ClaimWindow::Side::Around;
  return sides;
}

void agree_bare_verb(Spoken& words) {
  if (const auto verb = bare_verb_position(words)) agree_verb(words, *verb);
}

/// At "then" or a comma, but not one within a list such as "Israel, the US or Britain".
std::optional<Stretch> pause_in(const Spoken& words) {
  if (const auto then = find_listed(words, "then", 1); then && then->end < words.size()) return then;
  std::optional<Stretch> pause;
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (words[i] != ",") continue;
    const std::size_t next = std::find(words.begin() + i + 1, words.end(), ",") - words.begin();
    pause = Stretch{i, i + 1 + (words[i + 1] == "and")};
    const bool list_goes_on = next < words.size() && std::find(words.begin() + i, words.end(), "or") != words.end() &&
                              std::find(words.begin(), words.begin() + i, "or") == words.begin() + i;
    if (!list_goes_on) break;
  }
  return pause;
}

Sides split_at_opening(const Spoken& words) {
  const auto joint = clause_joint_at(words, 0);
  if (!joint) return std::nullopt;
  const Spoken rest = part_of(words, joint->words.end);
  std::optional<Stretch> pause = pause_in(rest);
  if (const auto start = pause ? std::nullopt : second_clause_position(rest)) pause = Stretch{*start, *start};
  if (!pause) return std::nullopt;
  return sides_of_clause(joint->list, part_of(rest, 0, pause->at), part_of(rest, pause->end));
}

Sides split_at_clause(const Spoken& words, bool is_question) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    const auto joint = clause_joint_at(words, at);
    if (!joint) continue;
    Spoken second = part_of(words, 0, at);
    if (is_question) agree_bare_verb(second);
    return sides_of_clause(joint->list, part_of(words, joint->words.end), std::move(second));
  }
  return std::nullopt;
}

/// What "causes", "makes" or "boosts" is followed by, as a clause.
Spoken effect_clause(Spoken words, std::string_view list, const std::string& verb) {
  const auto with_verb = [&](const char* move) {
    words.emplace_back(move);
    agree_verb(words, words.size() - 1);
    return words;
  };
  if (list == "raises" || take_end(words, "upward")) return with_verb("rise");
  if (list == "lowers" || take_end(words, "downward")) return with_verb("fall");
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (words[i] != "to" || is_capitalised(words[i + 1]) || verb_rules(words[i + 1]).empty()) continue;
    replace_words(words, {i, i + 1});
    agree_verb(words, i);
    return words;
  }
  if (verb_lemma(verb) == "make") agree_bare_verb(words);
  return words;
}

Sides split_at_verb(const Spoken& words) {
  std::optional<Joint> found;
  // "Tax increases cause protests": the weaker words may be nouns, so they come last.
  for (const bool is_weak : {false, true}) {
    for (std::size_t at = 1; at < words.size() && !found; ++at) {
      if (listed_at(words, at - 1, "determiner")) continue;
      found = is_weak ? joint_at(words, at, {"raises", "lowers"})
                      : joint_at(words, at, {"leads", "causes", "follows", "caused", "preceded"});
      if (found && !is_weak) found = joint_at(words, at, {found->list, "raises", "lowers"});
    }
  }
  if (!found) return std::nullopt;
  const auto [list, joint] = *found;
  ClaimSides sides{part_of(words, 0, joint.at), part_of(words, joint.end)};
  sides.is_denied = take_end(sides.first, "negation");
  take_end(sides.first, "be");
  if (list == "follows" || list == "caused") std::swap(sides.first, sides.second);
  if (list == "preceded") sides.side = ClaimWindow::Side::Before;
  if (list == "causes" || list == "raises" || list == "lowers")
    sides.second = effect_clause(std::move(sides.second), list, words[joint.at]);
  if (list != "leads" && list != "follows" && list != "preceded")
    sides.cause = spoken_text(part_of(words, joint.at, joint.end));
  return sides;
}

Sides split_at(const Spoken& words, std::optional<Stretch> joint) {
  if (!joint) return std::nullopt;
  ClaimSides sides{part_of(words, 0, joint->at), part_of(words, joint->end)};
  take_start(sides.first, "after");
  return sides;
}

std::optional<Stretch> and_between_clauses(const Spoken& words) {
  for (std::size_t i = 2; i + 2 < words.size(); ++i) {
    if (words[i] == "and" && verb_position(part_of(words, 0, i)) && verb_position(part_of(words, i + 1)))
      return Stretch{i, i + 1};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ClaimSides> split_claim(const Spoken& words, bool is_question) {
  Sides sides = split_at(words, find_listed(words, "arrow"));
  if (!sides) sides = split_at_opening(words);
  if (!sides) sides = split_at_clause(words, is_question);
  if (!sides) sides = split_at(words, find_listed(words, "then", 1));
  if (!sides) sides = split_at(words, and_between_clauses(words));
  if (!sides) sides = split_at_verb(words);
  if (!sides) sides = split_at(words, pause_in(words));
  return sides && !sides->first.empty() && !sides->second.empty() ? sides : std::nullopt;
}

}  // namespace portent
