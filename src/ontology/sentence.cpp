#include "ontology/sentence.hpp"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/name_key.hpp"
#include "ontology/nouns.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

using namespace trait;

struct Spoken {
  std::string words;
  bool plural = false;
};

/// The words of one list of articles.tsv.
absl::flat_hash_set<std::string_view> article_list(std::string_view name) {
  absl::flat_hash_set<std::string_view> words;
  for (const auto& row : embedded_rows("knowledge/articles.tsv")) {
    if (row.at(0) != name) continue;
    for (const std::string_view word : absl::StrSplit(row.at(1), ", ")) words.insert(word);
  }
  return words;
}

std::string with_a(std::string_view words) {
  static const auto exceptions = article_list("against-spelling");
  const bool vowel = std::string_view("aeiouAEIOU").find(words[0]) != std::string_view::npos;
  const bool exception =
      std::ranges::any_of(exceptions, [&](std::string_view start) { return words.starts_with(start); });
  return absl::StrCat(vowel != exception ? "an " : "a ", words);
}

Spoken say_noun(const Term& term) {
  const Noun* noun = find_noun(term.name);
  const Traits traits = noun != nullptr && noun->name == term.name ? noun->traits : Traits{kMass};
  std::string words = (traits & kPlural) ? plural_of(term.name) : term.name;
  if (traits & kDemonym) words = capitalised(words);
  const bool plural = traits & kPlural;
  if (traits & kDefinite) return {"the " + words, plural};
  return {plural || (traits & kMass) ? words : with_a(words), plural};
}

Spoken say_name(const Lexicon& lexicon, const Term& term) {
  static const auto names = article_list("the-name");
  static const auto words = article_list("the-word");
  const std::string_view name = term.kind == TermKind::Entity ? without_qualifier(term.name) : term.name;
  const bool team = lexicon.is_a(term.type, lexicon.team) && !lexicon.is_a(term.type, lexicon.class_id("SoccerClub"));
  static const auto plurals = article_list("plural");
  const bool plural = team ? name.ends_with('s') || term.kind == TermKind::Entity
                           : plurals.contains(last_word(name)) && !lexicon.is_a(term.type, lexicon.company);
  const bool bare = lexicon.is_a(term.type, lexicon.person) || lexicon.is_a(term.type, lexicon.company) ||
                    lexicon.is_a(term.type, lexicon.work) || lexicon.is_a(term.type, lexicon.class_id("SoccerClub")) ||
                    name.starts_with("The ") || name.ends_with(')');
  const bool definite =
      names.contains(name) ||
      (!bare && (team || lexicon.is_a(term.type, lexicon.class_id("Award")) ||
                 (!is_one_word(name) && (words.contains(first_word(name)) || words.contains(last_word(name))))));
  return {absl::StrCat(definite && (plural || !team) ? "the " : "", name), plural};
}

Spoken say(const Lexicon& lexicon, const Term& term) {
  if (term.kind == TermKind::Class) return {with_a(lexicon.label(term.type))};
  return term.kind == TermKind::Noun ? say_noun(term) : say_name(lexicon, term);
}

}  // namespace

std::string event_sentence(const Knowledge& knowledge, const Event& event) {
  if (!event.wording.empty()) return event.wording;
  const Lexicon& lexicon = knowledge.lexicon();
  const bool has_subject = event.subject.kind != TermKind::Absent;
  const bool has_object = event.object.kind != TermKind::Absent;
  if (!has_subject && !has_object) return event.verb;
  const Spoken subject = has_subject ? say(lexicon, event.subject) : Spoken{"someone"};
  Spoken object = has_object ? say(lexicon, event.object) : Spoken{};
  if (is_coded_verb(event.verb)) {
    return absl::StrCat(subject.words, subject.plural ? " do “" : " does “", event.verb, has_object ? "” to " : "”",
                        object.words);
  }
  if (!has_subject) return absl::StrCat(object.words, object.plural ? " are " : " is ", past_participle(event.verb));

  const Verb verb = find_verb(event.verb);
  const Traits traits = verb.traits;
  if ((traits & kMeasure) && !has_object && lexicon.is_a(event.subject.type, lexicon.company)) {
    return absl::StrCat("shares in ", subject.words, " ", event.verb);
  }
  if (!has_object && traits != 0 && !(traits & kAlone)) {
    const bool usual = !verb.stand_in.empty() && lexicon.is_a(event.subject.type, lexicon.class_id(verb.subject_class));
    object.words = usual ? with_a(verb.stand_in) : (traits & kSomeone) ? "someone" : "something";
  }
  if (event.object.kind == TermKind::Class && event.subject.name == event.object.name) {
    object.words = "another " + lexicon.label(event.object.type);
  }
  return absl::StrCat(subject.words, " ", subject.plural ? event.verb : third_person(event.verb),
                      object.words.empty() ? "" : " ", object.words);
}

}  // namespace portent
