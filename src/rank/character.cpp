#include "rank/character.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

struct VerbEntry {
  float drama;
  float wholeness;  ///< How much it says without its object.
  Spheres spheres;
  bool takes_in_object = false;  ///< The entry is for this object, and says what the two are about.
};

struct TermEntry {
  float vividness;
  Spheres spheres;
};

constexpr VerbEntry kUnlistedVerb{0.1F, 0.3F, 0};
constexpr EventCharacter kBareName{0.5F, 0.5F, 0, 0};

struct Lexicon {
  absl::flat_hash_map<std::string_view, Spheres> spheres{{"-", 0}};
  absl::flat_hash_map<std::string_view, VerbEntry> verbs;
  absl::flat_hash_map<std::string_view, TermEntry> terms;

  Lexicon() {
    Spheres sphere = 1;
    Spheres realm = 1 << 16;
    for (const auto& row : embedded_rows("rank/spheres.tsv")) {
      for (const std::string_view name : row) {
        if (spheres.try_emplace(name, sphere).second) sphere <<= 1;
        spheres[name] |= realm;
      }
      realm <<= 1;
    }
    const auto level = [](std::string_view digit) { return static_cast<float>(digit[0] - '0') / 9; };
    for (const auto& row : embedded_rows("rank/verbs.tsv")) {
      for (const std::string_view verb : absl::StrSplit(row.at(3), ", "))
        verbs[verb] = {level(row[0]), level(row[1]), spheres.at(row[2]), absl::StrContains(verb, '/')};
    }
    for (const auto& row : embedded_rows("rank/terms.tsv")) {
      for (const std::string_view term : absl::StrSplit(row.at(2), ", "))
        terms[term] = {level(row[0]), spheres.at(row[1])};
    }
  }
};

const Lexicon& lexicon() {
  static const Lexicon words;
  return words;
}

/// The entry for `prefix` and the term's noun, or else its nearest class that has one.
template <class Entry>
const Entry* nearest(const absl::flat_hash_map<std::string_view, Entry>& entries, const Knowledge& knowledge,
                     std::string_view prefix, const Term& term) {
  const auto find = [&](std::string_view word) {
    const auto found = entries.find(absl::StrCat(prefix, word));
    return found == entries.end() ? nullptr : &found->second;
  };
  const Entry* entry = term.kind == TermKind::Noun ? find(term.name) : nullptr;
  for (ClassId type = term.type; entry == nullptr && type != 0; type = knowledge.parent(type))
    entry = find(knowledge.class_name(type));
  return entry;
}

/// A coding scheme's heading goes by its first word ("Threaten with military force"), and where that is not listed,
/// by its most dramatic ("Use unconventional violence").
VerbEntry heading_entry(std::string_view heading) {
  const auto& verbs = lexicon().verbs;
  const std::string lower = absl::AsciiStrToLower(heading);
  VerbEntry best = kUnlistedVerb;
  for (const std::string_view word : absl::StrSplit(lower, absl::ByAnyChar(" ,()"), absl::SkipEmpty())) {
    const auto found = verbs.find(word);
    if (found == verbs.end()) continue;
    if (word.data() == lower.data()) return found->second;
    if (found->second.drama > best.drama) best = found->second;
  }
  return best;
}

VerbEntry verb_entry(const Knowledge& knowledge, const Event& event) {
  const auto& verbs = lexicon().verbs;
  if (const VerbEntry* entry = nearest(verbs, knowledge, event.verb + "/", event.object)) return *entry;
  const std::string_view verb = event.verb;
  for (const std::string_view words : {verb, verb.substr(0, verb.rfind(' ')), verb.substr(0, verb.find(' '))}) {
    if (const auto found = verbs.find(words); found != verbs.end()) return found->second;
  }
  return is_coded_verb(verb) ? heading_entry(verb) : kUnlistedVerb;
}

TermEntry term_entry(const Knowledge& knowledge, const Term& term) {
  if (term.kind == TermKind::Absent) return {0, 0};
  const TermEntry* listed = nearest(lexicon().terms, knowledge, "", term);
  TermEntry entry = listed != nullptr ? *listed : lexicon().terms.at("Thing");
  // A name is more vivid than its class, and the more so the better it is known.
  if (term.kind == TermKind::Entity || term.kind == TermKind::Name)
    entry.vividness += (1 - entry.vividness) * (0.3F + 0.6F * term.fame);
  return entry;
}

}  // namespace

Spheres sphere_named(std::string_view name) {
  const auto found = lexicon().spheres.find(name);
  return found == lexicon().spheres.end() ? 0 : found->second & 0xffff;
}

EventCharacter character_of(const Knowledge& knowledge, const Event& event) {
  const bool has_subject = event.subject.kind != TermKind::Absent;
  const bool has_object = event.object.kind != TermKind::Absent;
  if (!has_subject && !has_object) return kBareName;
  const VerbEntry verb = verb_entry(knowledge, event);
  const TermEntry subject = term_entry(knowledge, event.subject);
  const TermEntry object = term_entry(knowledge, event.object);
  const auto [duller, brighter] = std::minmax(subject.vividness, object.vividness);
  // The subject is what a reader pictures first, and a verb that lacks its object blurs it.
  const float concreteness = !has_object    ? subject.vividness * (0.4F + 0.6F * verb.wholeness)
                             : !has_subject ? object.vividness * 0.85F
                                            : 0.4F * subject.vividness + 0.35F * brighter + 0.25F * duller;
  const auto fame = [](const Term& term) { return is_named(term) ? term.fame : 0; };
  // "Kill" is violence only where nothing else says what the event is about: not so when a flood does it.
  // And the gold that someone wins is no business.
  const bool idiom = verb.takes_in_object && verb.spheres != 0;
  const Spheres of_terms = subject.spheres | (idiom ? verb.spheres : object.spheres);
  const bool verb_counts = subject.spheres == 0 || verb.spheres == lexicon().spheres.at("death");
  return {verb.drama, concreteness, std::max(fame(event.subject), fame(event.object)),
          of_terms | (verb_counts ? verb.spheres : 0)};
}

}  // namespace portent
