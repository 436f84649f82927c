#include "meaning/senses.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <span>

#include "core/embedded.hpp"
#include "meaning/given_terms.hpp"
#include "ontology/condition.hpp"
#include "ontology/nouns.hpp"

namespace portent {
namespace {

struct Pattern {
  Condition subject;
  Condition object;
  std::vector<std::string_view> implied;  ///< A subject, a verb and an object, where the table has them.

  bool fits(const Lexicon& lexicon, const Term& doer, const Term& done_to) const {
    return meets(lexicon, doer, subject) && meets(lexicon, done_to, object);
  }
};

/// A table whose rows begin with a subject, verbs and an object.
class Patterns {
 public:
  explicit Patterns(std::string_view file) {
    for (const auto& row : embedded_rows(file)) {
      Pattern pattern{parse_condition(row.at(0)), parse_condition(row.at(2))};
      if (row.size() > 3) pattern.implied = absl::StrSplit(row[3], '|');
      for (const std::string_view verb : absl::StrSplit(row[1], ", ")) by_verb_[verb].push_back(pattern);
    }
  }

  std::span<const Pattern> of(std::string_view verb) const {
    const auto found = by_verb_.find(verb);
    return found == by_verb_.end() ? std::span<const Pattern>() : found->second;
  }

 private:
  absl::flat_hash_map<std::string_view, std::vector<Pattern>> by_verb_;
};

}  // namespace

bool is_literal(const Knowledge& knowledge, const Term& subject, std::string_view verb, const Term& object) {
  static const Patterns senses("knowledge/senses.tsv");
  const auto patterns = senses.of(verb);
  // The table is written in DBpedia's classes, which a user's own ontology may lack.
  return patterns.empty() || knowledge.lexicon().person == 0 ||
         std::ranges::any_of(
             patterns, [&](const Pattern& pattern) { return pattern.fits(knowledge.lexicon(), subject, object); });
}

std::vector<Event> implied_events(const Knowledge& knowledge, const Term& subject, std::string_view verb,
                                  const Term& object) {
  static const Patterns implications("knowledge/implications.tsv");
  const Lexicon& lexicon = knowledge.lexicon();
  const auto term = [&](std::string_view part) {
    if (part == "S" || part == "O") return part == "S" ? subject : object;
    const Noun* noun = find_noun(part);
    return restore_term(knowledge, part, noun != nullptr ? noun->class_name : "");
  };
  std::vector<Event> events;
  for (const Pattern& pattern : implications.of(verb)) {
    if (!pattern.fits(lexicon, subject, object)) continue;
    events.push_back({term(pattern.implied.at(0)), std::string(pattern.implied.at(1)), term(pattern.implied.at(2))});
  }
  return events;
}

}  // namespace portent
