#include "rank/variety.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "knowledge/verbs.hpp"

namespace portent {
namespace {

std::string escaped(std::string_view name) {
  return absl::StrReplaceAll(name, {{"%", "%25"}, {"|", "%7C"}, {"/", "%2F"}});
}

std::string path_to(const Knowledge& knowledge, const Term& term) {
  if (term.kind == TermKind::Absent) return "";
  std::string path = term.kind == TermKind::Class ? "" : escaped(term.name) + "/";
  for (ClassId type = term.type; type != 0; type = knowledge.parent(type))
    path = absl::StrCat(escaped(knowledge.class_name(type)), "/", path);
  return path;
}

struct Parts {
  std::string_view verb;
  std::string_view subject;
  std::string_view object;

  explicit Parts(std::string_view lineage) {
    const std::size_t first = lineage.find('|');
    const std::size_t last = lineage.rfind('|');
    verb = lineage.substr(0, first);
    subject = lineage.substr(first + 1, last - first - 1);
    object = lineage.substr(last + 1);
  }

  bool is_kin(const Parts& other) const {
    const auto agree = [](std::string_view a, std::string_view b) { return a.starts_with(b) || b.starts_with(a); };
    // "A flood kills" and "a soldier is killed" do not disagree, but have nothing in common.
    const bool apart = subject.empty() != other.subject.empty() && object.empty() != other.object.empty() &&
                       subject.empty() != object.empty();
    return verb == other.verb && !apart && agree(subject, other.subject) && agree(object, other.object);
  }
};

struct Row {
  Parts antecedent;
  Parts consequent;
};

bool is_crowded(const Parts& event, std::span<const Row> page, OpenSides open) {
  int kin = 0;
  int verbs = 0;
  for (const Row& row : page) {
    kin += (open.antecedent && event.is_kin(row.antecedent)) || (open.consequent && event.is_kin(row.consequent));
    verbs += (open.antecedent && event.verb == row.antecedent.verb) ||
             (open.consequent && event.verb == row.consequent.verb);
  }
  return kin >= kMostForAnEvent || verbs >= kMostForAVerb;
}

}  // namespace

std::string lineage(const Knowledge& knowledge, const Event& event) {
  std::string_view verb = event.verb;
  // "Crash into" is a kind of "crash".
  if (event.object.kind != TermKind::Absent && !verb_without_object(verb).empty()) verb = verb_without_object(verb);
  return absl::StrCat(escaped(verb), "|", path_to(knowledge, event.subject), "|", path_to(knowledge, event.object));
}

bool are_kin(std::string_view a, std::string_view b) { return Parts(a).is_kin(Parts(b)); }

std::vector<std::size_t> vary(std::span<const std::size_t> ranked, const std::function<Lineages(std::size_t)>& lineages,
                              std::size_t limit, OpenSides open) {
  std::vector<std::size_t> chosen;
  std::vector<Row> shown;
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, std::vector<Row>> shown_by_verbs;
  std::vector<std::size_t> passed_over;
  const auto consider = [&](std::size_t id, bool mind_the_page) {
    const Lineages names = lineages(id);
    const Row row{Parts(names.antecedent), Parts(names.consequent)};
    std::vector<Row>& alike = shown_by_verbs[{row.antecedent.verb, row.consequent.verb}];
    if (std::ranges::any_of(alike, [&](const Row& other) {
          return row.antecedent.is_kin(other.antecedent) && row.consequent.is_kin(other.consequent);
        }))
      return;
    const auto page = std::span(shown).last(std::min(shown.size(), kPage - 1));
    if (mind_the_page && ((open.antecedent && is_crowded(row.antecedent, page, open)) ||
                          (open.consequent && is_crowded(row.consequent, page, open))))
      return passed_over.push_back(id);
    chosen.push_back(id);
    shown.push_back(row);
    alike.push_back(row);
  };
  for (std::size_t i = 0; i < ranked.size() && chosen.size() < limit; ++i) consider(ranked[i], true);
  for (std::size_t i = 0; i < passed_over.size() && chosen.size() < limit; ++i) consider(passed_over[i], false);
  return chosen;
}

}  // namespace portent
