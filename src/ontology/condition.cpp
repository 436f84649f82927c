#include "ontology/condition.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>

#include "ontology/nouns.hpp"

namespace portent {
namespace {

using namespace trait;

bool is_among(const Lexicon& lexicon, const Argument& argument, const Kinds& kinds) {
  const bool named = argument.kind == TermKind::Entity || argument.kind == TermKind::Name;
  if ((argument.traits | (named ? Traits{kNamed} : 0)) & kinds.traits) return true;
  const bool absent = argument.kind == TermKind::Absent;
  // "Drops 2%" has no object to speak of.
  if (kinds.absent && (absent || (argument.traits & (kAmount | kCrowd)))) return true;
  if (argument.kind == TermKind::Noun && std::ranges::count(kinds.nouns, argument.text) > 0) return true;
  if (kinds.classes.empty() || absent) return false;
  const ClassId type = argument.type();
  const auto is_a = [&](ClassId ancestor) { return lexicon.is_a(type, ancestor); };
  return std::ranges::any_of(kinds.classes, [&](std::string_view name) {
    if (name != "Thing") return is_a(lexicon.class_id(name));
    return argument.kind != TermKind::Noun &&
           std::ranges::none_of(
               std::array{lexicon.person, lexicon.organisation, lexicon.place, lexicon.work, lexicon.event}, is_a);
  });
}

}  // namespace

Condition parse_condition(std::string_view text) {
  Condition condition;
  for (std::string_view choice : absl::StrSplit(text, '|', absl::SkipEmpty())) {
    Kinds& kinds = absl::ConsumePrefix(&choice, "!") ? condition.barred : condition.wanted;
    if (choice == "-") {
      kinds.absent = true;
    } else if (choice == "+") {
      kinds.traits |= kPresent;
    } else if (absl::ConsumePrefix(&choice, "@")) {
      kinds.traits |= find_trait(choice);
    } else if (absl::ascii_isupper(choice[0])) {
      kinds.classes.push_back(choice);
    } else if (choice != "*") {
      const Noun* noun = find_noun(choice);
      kinds.nouns.push_back(noun != nullptr ? noun->name : choice);
    }
  }
  return condition;
}

bool meets(const Lexicon& lexicon, const Argument& argument, const Condition& condition) {
  return (condition.wanted.empty() || is_among(lexicon, argument, condition.wanted)) &&
         !is_among(lexicon, argument, condition.barred);
}

bool meets(const Lexicon& lexicon, const Term& term, const Condition& condition) {
  const Noun* noun = term.kind == TermKind::Noun ? find_noun(term.name) : nullptr;
  const Traits traits = (term.kind != TermKind::Absent ? Traits{kPresent} : 0) | (noun != nullptr ? noun->traits : 0);
  return meets(lexicon, Argument{term.name, term.kind, traits, [&] { return term.type; }}, condition);
}

}  // namespace portent
