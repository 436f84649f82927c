#include "rank/lineage.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "core/embedded.hpp"
#include "ontology/name_key.hpp"
#include "ontology/nouns.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

std::string escaped(std::string_view name) {
  return absl::StrReplaceAll(name, {{"%", "%25"}, {"|", "%7C"}, {"/", "%2F"}});
}

std::string path_to(const Knowledge& knowledge, const Term& term) {
  if (term.kind == TermKind::Absent) return "";
  const bool is_class = term.kind == TermKind::Class;
  std::string path = is_class ? "" : escaped(term.name) + "/";
  // The famous are drawn from every class of person.
  ClassId type = is_class && term.type == knowledge.lexicon().celebrity ? knowledge.parent(term.type) : term.type;
  for (; type != 0; type = knowledge.parent(type)) path = absl::StrCat(escaped(knowledge.class_name(type)), "/", path);
  return path;
}

struct Likeness {
  std::string_view happening;
  std::string_view theme;
};

absl::flat_hash_map<std::string_view, Likeness> read_themes() {
  absl::flat_hash_map<std::string_view, Likeness> verbs;
  for (const auto& row : embedded_rows("rank/themes.tsv")) {
    for (const std::string_view group : absl::StrSplit(row.at(0), ", ")) {
      for (const std::string_view verb : absl::StrSplit(group, '='))
        verbs[verb] = {group.substr(0, group.find('=')), row[0].substr(0, row[0].find_first_of("=,"))};
    }
  }
  return verbs;
}

}  // namespace

std::string lineage(const Knowledge& knowledge, const Event& event) {
  // "A plane crash kills" tells of a plane that crashes.
  if (const std::string& words = event.subject.name; event.subject.kind == TermKind::Noun && !is_one_word(words)) {
    const Noun* whole = find_noun(words);
    const Noun* thing = find_noun(first_word(words));
    if (whole && (whole->traits & trait::kViolence) && thing && !verb_rules(last_word(words)).empty()) {
      const ClassId type = knowledge.find_class(thing->class_name).value_or(0);
      return lineage(knowledge, {{std::string(thing->name), TermKind::Noun, type}, std::string(last_word(words))});
    }
  }
  std::string_view verb = event.verb;
  // "Crash into" is a kind of "crash".
  if (event.object.kind != TermKind::Absent && !verb_without_object(verb).empty()) verb = verb_without_object(verb);
  return absl::StrCat(escaped(verb), "|", path_to(knowledge, event.subject), "|", path_to(knowledge, event.object));
}

Kinship::Kinship(std::string_view lineage) {
  static const auto themes = read_themes();
  const std::size_t first = lineage.find('|');
  const std::size_t last = lineage.rfind('|');
  happening = theme = verb = lineage.substr(0, first);
  subject = lineage.substr(first + 1, last - first - 1);
  object = lineage.substr(last + 1);
  const bool bare_name = subject.empty() && object.empty();
  if (const auto found = themes.find(verb); found != themes.end() && !bare_name) {
    happening = found->second.happening;
    theme = found->second.theme;
  }
}

bool Kinship::is_kin(const Kinship& other) const {
  const auto agree = [](std::string_view a, std::string_view b) { return a.starts_with(b) || b.starts_with(a); };
  if (happening != other.happening || !agree(subject, other.subject)) return false;
  if (verb != other.verb) return !subject.empty() && !other.subject.empty();
  // "A flood kills" and "a soldier is killed" do not disagree, but have nothing in common.
  const bool apart = subject.empty() != other.subject.empty() && object.empty() != other.object.empty() &&
                     subject.empty() != object.empty();
  return !apart && agree(object, other.object);
}

}  // namespace portent
