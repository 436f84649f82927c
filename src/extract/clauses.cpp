#include "extract/clauses.hpp"

#include <absl/container/inlined_vector.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <cmath>

#include "extract/mode.hpp"
#include "extract/network.hpp"

namespace portent {
namespace {

constexpr std::size_t kMaxPhraseWords = 7;
constexpr std::size_t kMaxConjuncts = 5;

// Chances below which a token is no predicate, a clause is dropped, and a conjunct is not followed.
constexpr float kLeastPredicate = 0.4F;
constexpr float kLeastClause = 0.25F;
constexpr float kLeastConjunct = 0.7F;
// Below these, a clause is kept without the object of its preposition, and a fact is only a possibility.
constexpr float kLeastPrepositionalObject = 0.6F;
constexpr float kLeastHappened = 0.6F;

struct Choice {
  std::size_t index;
  float chance;
};

std::size_t best_of(std::span<const float> odds) { return std::ranges::max_element(odds) - odds.begin(); }

Choice choose(std::span<const float> odds) {
  const std::size_t best = best_of(odds);
  float total = 0;
  for (const float each : odds) {
    if (each - odds[best] > -8) total += std::exp(each - odds[best]);
  }
  return {best, 1 / total};
}

/// The likeliest partner of `from` among the tokens [first, end), other than `taken`.
Choice follow(const Passage& passage, std::size_t from, ArgumentLink link, std::size_t first = 0,
              std::size_t end = kMaxPassage, std::optional<std::size_t> taken = {}) {
  std::array<float, kMaxPassage> odds;
  const auto near = passage.scores.subspan(first, std::min(end, passage.scores.size()) - first);
  score_links(near, from - first, link, odds);
  if (taken && taken != from && *taken < first + near.size()) odds[*taken - first] = -INFINITY;
  const Choice choice = choose(std::span(odds).first(near.size()));
  return {first + choice.index, choice.chance};
}

/// The phrase around `head`, on its own side of the verb. It takes in the rest of a name: "Bank of Avalon".
Phrase phrase_at(const Passage& passage, std::size_t head, std::size_t verb) {
  std::size_t first = follow(passage, head, ArgumentLink::PhraseStart, head > verb ? verb + 1 : 0, head + 1).index;
  std::size_t last = head;
  const auto words = [&](std::size_t from, std::size_t to) -> std::size_t {
    return 1 + std::ranges::count(passage.reading.words(passage.in_post(from), passage.in_post(to)), ' ');
  };
  for (std::size_t next = head + 1; next < passage.scores.size() && next != verb; ++next) {
    const Token& token = passage.token(next);
    if (token.name == NameKind::None || token.starts_name || words(head, next) > kMaxPhraseWords) break;
    if (token.tag == Tag::ProperNoun || token.tag == Tag::Noun || token.tag == Tag::Number) last = next;
  }
  while (first < head && (words(first, last) > kMaxPhraseWords || passage.token(first).tag == Tag::Punctuation ||
                          passage.token(first).tag == Tag::Possessive)) {
    ++first;
  }
  return {passage.in_post(first), passage.in_post(last), passage.in_post(head)};
}

/// "A, B and C" as three phrases, or one absent phrase where the verb points at itself.
absl::InlinedVector<std::optional<Phrase>, kMaxConjuncts> arguments(const Passage& passage, std::size_t head,
                                                                    std::size_t verb) {
  if (head == verb) return {std::nullopt};
  absl::InlinedVector<std::optional<Phrase>, kMaxConjuncts> phrases = {phrase_at(passage, head, verb)};
  while (phrases.size() < kMaxConjuncts) {
    const Choice next = follow(passage, head, ArgumentLink::Conjunct, head, head < verb ? verb : kMaxPassage);
    if (next.index == head || next.chance < kLeastConjunct) break;
    head = next.index;
    Phrase phrase = phrase_at(passage, head, verb);
    if (phrase.head <= phrases.back()->last) continue;  // Within one name: "Marks and Spencer".
    if (phrase.first <= phrases.back()->last) phrase.first = phrase.head;
    phrases.emplace_back(phrase);
  }
  return phrases;
}

/// Next to the verb, or else just after the object: "calls strike off".
std::optional<std::uint16_t> particle_of(const Passage& passage, std::size_t verb, std::size_t object) {
  const std::size_t chosen = follow(passage, verb, ArgumentLink::Particle, verb, verb + 6).index;
  if (chosen != verb && chosen != object) return passage.in_post(chosen);
  const std::size_t next = object + 1;
  if (object <= verb || next == passage.scores.size() || passage.token(next).tag != Tag::Particle) return {};
  if (absl::EqualsIgnoreCase(passage.reading.word(passage.in_post(next)), "to")) return {};
  return passage.in_post(next);
}

void add_clauses(const Passage& passage, std::size_t verb) {
  const Scores& scores = passage.scores[verb];
  if (scores.no_predicate > scores.mode[best_of(scores.mode)] + 3) return;  // Most tokens, without an exponential.
  const Choice mode = choose(scores.mode);
  const float predicate = 1 / (1 + mode.chance * std::exp(scores.no_predicate - scores.mode[mode.index]));
  const auto& earlier = passage.reading.clauses;
  if (predicate < kLeastPredicate || (!earlier.empty() && earlier.back().particle == passage.in_post(verb))) return;

  const Choice subject = follow(passage, verb, ArgumentLink::Subject);
  // In a passive, what follows the verb is not what it acts on: "Bank fined $20 million".
  const bool passive = scores.passive > 0;
  Choice object = follow(passage, verb, ArgumentLink::Object, 0, passive ? verb + 1 : kMaxPassage, subject.index);
  Clause clause{.verb = passage.in_post(verb),
                .particle = particle_of(passage, verb, object.index),
                .passive = passive && object.index != verb,
                .takes_clause = scores.takes_clause > 0};
  if (object.index > verb) {
    const std::size_t preposition = follow(passage, verb, ArgumentLink::Preposition, verb, object.index).index;
    if (preposition != verb && passage.in_post(preposition) != clause.particle) {
      if (object.chance < kLeastPrepositionalObject) {
        object = {verb, 1};
      } else {
        clause.preposition = passage.in_post(preposition);
      }
    }
  }
  if (subject.index == verb && object.index == verb) return;
  if (predicate * subject.chance * object.chance < kLeastClause) return;

  const bool doubtful = static_cast<Mode>(mode.index) == Mode::Happened && mode.chance < kLeastHappened;
  clause.mode = doubtful ? Mode::Possible : static_cast<Mode>(mode.index);
  const auto subjects = arguments(passage, subject.index, verb);
  const auto objects = arguments(passage, object.index, verb);
  clause.subject = subjects.front();
  clause.object = objects.front();
  clause.mode = guarded_mode(passage.reading, clause);
  for (const auto& each_subject : subjects) {
    for (const auto& each_object : objects) {
      clause.subject = each_subject;
      clause.object = each_object;
      passage.reading.clauses.push_back(clause);
    }
  }
}

}  // namespace

void tag_tokens(const Passage& passage) {
  for (std::size_t i = 0; i < passage.scores.size(); ++i) {
    const Scores& scores = passage.scores[i];
    Token& token = passage.token(i);
    token.tag = static_cast<Tag>(best_of(scores.tag));
    token.name = static_cast<NameKind>(best_of(scores.name));
    if (token.name == NameKind::None) continue;
    token.starts_name = i == 0 || passage.token(i - 1).name == NameKind::None || scores.starts_name > 0;
  }
  // The words of one name vote on its kind.
  for (std::size_t first = 0, end = 1; first < passage.scores.size(); first = end++) {
    if (!passage.token(first).starts_name) continue;
    auto votes = passage.scores[first].name;
    for (; end < passage.scores.size() && passage.token(end).name != NameKind::None && !passage.token(end).starts_name;
         ++end) {
      std::ranges::transform(votes, passage.scores[end].name, votes.begin(), std::plus());
    }
    const auto kind = static_cast<NameKind>(1 + best_of(std::span(votes).subspan(1)));
    for (std::size_t i = first; i < end; ++i) passage.token(i).name = kind;
  }
}

void find_clauses(const Passage& passage) {
  for (std::size_t verb = 0; verb < passage.scores.size(); ++verb) add_clauses(passage, verb);
}

}  // namespace portent
