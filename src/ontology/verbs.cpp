#include "ontology/verbs.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>

#include "core/embedded.hpp"
#include "ontology/name_key.hpp"
#include "ontology/nouns.hpp"

namespace portent {
namespace {

using namespace trait;
using Halves = std::pair<std::string_view, std::string_view>;

Halves halves(std::string_view text, char separator) { return absl::StrSplit(text, absl::MaxSplits(separator, 1)); }

struct Verbs {
  absl::flat_hash_map<std::string_view, Verb> canonical;
  absl::flat_hash_map<std::string_view, std::vector<VerbRule>> rules;
  absl::flat_hash_set<Halves> idioms;                  ///< Verbs with the objects that rules give them.
  absl::flat_hash_map<std::string_view, bool> lemmas;  ///< True where listed.
  absl::flat_hash_map<std::string_view, std::string_view> irregular_lemmas;
  absl::flat_hash_map<std::string_view, std::string_view> participles;

  Verbs() {
    for (const auto& row : embedded_rows("knowledge/verbs.tsv"))
      add_rule(row.at(0), row.at(1), row.at(row.size() > 2 ? 2 : 0));
    for (auto& [words, choices] : rules) {
      std::ranges::stable_sort(choices, {}, [](const VerbRule& rule) {
        return std::pair(rule.then.empty(), rule.subject.wanted.empty() + 2 * rule.object.wanted.empty());
      });
    }
    for (const auto& row : embedded_rows("knowledge/wordnet_verbs.tsv")) add_from_wordnet(row);
  }

  void add_traits(std::string_view name, std::string_view trait_names) {
    Verb& verb = canonical[name];
    verb.traits |= kKnown | kListed;
    for (std::string_view word : absl::StrSplit(trait_names, ' ')) {
      if (absl::ConsumePrefix(&word, "subject=")) {
        verb.subject_class = word;
      } else if (absl::ConsumePrefix(&word, "object=")) {
        verb.object_class = word;
      } else if (absl::ConsumePrefix(&word, "stand-in=")) {
        verb.stand_in = word;
      } else {
        verb.traits |= find_trait(word);
      }
    }
    lemmas[first_word(name)] = true;
  }

  void add_rule(std::string_view result, std::string_view trait_names, std::string_view wording) {
    const std::size_t colon = result.find(':');
    const auto [name, new_object] = halves(result.substr(colon + 1), '/');
    add_traits(name, trait_names);
    if (!new_object.empty()) idioms.emplace(name, new_object);
    VerbRule rule{.swaps = absl::ConsumeSuffix(&wording, "<"),
                  .verb = name,
                  .new_subject = colon == result.npos ? "" : result.substr(0, colon),
                  .new_object = new_object};
    if (const auto [subject, rest] = halves(wording, ':'); !rest.empty()) {
      rule.subject = parse_condition(subject);
      wording = rest;
    }
    const auto [words, after] = halves(wording, '/');
    const auto [object, then] = halves(after, '>');
    rule.object = parse_condition(object);
    rule.then = then;
    lemmas[first_word(words)] = true;
    rules[words].push_back(std::move(rule));
  }

  void add_from_wordnet(const std::vector<std::string_view>& row) {
    const std::string_view lemma = row.at(0);
    lemmas.emplace(lemma, false);
    canonical.emplace(lemma, Verb{kKnown | (row.at(1) == "alone" ? Traits{kAlone} : 0)});
    if (row.at(2) != "-" && !rules.contains(lemma)) rules[lemma].push_back({.verb = row[2]});
    // The first irregular form is the participle.
    for (std::size_t i = 3; i < row.size(); ++i) {
      if (i == 3) participles.emplace(lemma, row[i]);
      irregular_lemmas.emplace(row[i], lemma);
    }
  }
};

const Verbs& verbs() {
  static const Verbs instance;
  return instance;
}

}  // namespace

std::string verb_lemma(std::string_view word) {
  const Verbs& all = verbs();
  if (const auto found = all.irregular_lemmas.find(word); found != all.irregular_lemmas.end()) {
    return std::string(found->second);
  }
  const auto as_written = all.lemmas.find(word);
  if (as_written != all.lemmas.end() && as_written->second) return std::string(word);
  static constexpr auto kEndings = std::to_array<Halves>(
      {{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ied", "y"}, {"ing", "e"}, {"ing", ""}});
  std::string best(as_written != all.lemmas.end() ? word : "");
  for (const auto& [ending, replacement] : kEndings) {
    if (word.size() < ending.size() + 2 || !word.ends_with(ending)) continue;
    std::string lemma = absl::StrCat(word.substr(0, word.size() - ending.size()), replacement);
    const auto found = all.lemmas.find(lemma);
    if (found == all.lemmas.end()) continue;
    if (found->second) return lemma;
    if (best.empty()) best = lemma;
  }
  return best.empty() ? std::string(word.size() > 3 && !word.ends_with("ss") ? absl::StripSuffix(word, "s") : word)
                      : best;
}

std::string phrase_lemma(std::string_view words) {
  return absl::StrCat(verb_lemma(first_word(words)), words.substr(first_word(words).size()));
}

std::span<const VerbRule> verb_rules(std::string_view words) {
  const auto found = verbs().rules.find(words);
  return found == verbs().rules.end() ? std::span<const VerbRule>() : found->second;
}

Verb find_verb(std::string_view verb, std::string_view object) {
  const auto found = verbs().canonical.find(verb);
  Verb known = found == verbs().canonical.end() ? Verb{} : found->second;
  if ((known.traits & kVague) && verbs().idioms.contains(Halves(verb, object))) known.traits &= ~kVague;
  return known;
}

bool is_coded_verb(std::string_view verb) {
  return verb.empty() || absl::ascii_isupper(verb[0]) || std::ranges::count(verb, ' ') > 2;
}

std::string_view verb_without_object(std::string_view verb) {
  const Traits traits = find_verb(verb).traits;
  if (traits & (kWhole | kSomeone | kSomething)) return verb;
  const std::string_view bare = verb.substr(0, verb.rfind(' '));
  static constexpr auto kPrepositions = std::to_array<std::string_view>({"in", "into", "from", "against"});
  if (std::ranges::count(kPrepositions, last_word(verb)) > 0 && (find_verb(bare).traits & kAlone)) return bare;
  return (traits & kAlone) ? "" : verb;
}

bool says_enough_without_object(std::string_view verb) {
  const Traits traits = find_verb(verb).traits;
  return traits != 0 ? (traits & (kAlone | kWhole | kSomeone | kSomething)) != 0
                     : is_one_word(verb) || is_coded_verb(verb);
}

std::string third_person(std::string_view verb) {
  const std::string_view lemma = first_word(verb);
  const std::string_view rest = verb.substr(lemma.size());
  if (lemma == "be" || lemma == "have") return absl::StrCat(lemma == "be" ? "is" : "has", rest);
  if (verb_lemma(lemma) != lemma && !verbs().lemmas.contains(lemma)) return std::string(verb);
  return absl::StrCat(lemma.ends_with('o') && !lemma.ends_with("oo") ? absl::StrCat(lemma, "es") : with_s(lemma), rest);
}

std::string past_participle(std::string_view verb) {
  const std::string_view lemma = first_word(verb);
  const std::string_view rest = verb.substr(lemma.size());
  if (const auto found = verbs().participles.find(lemma); found != verbs().participles.end()) {
    return absl::StrCat(found->second, rest);
  }
  if (lemma.ends_with("ed") && !verbs().lemmas.contains(lemma)) return std::string(verb);
  const std::string stem = with_s(lemma);
  return absl::StrCat(absl::StripSuffix(absl::StripSuffix(stem, "s"), "e"), "ed", rest);
}

}  // namespace portent
