#include "ontology/event.hpp"

#include <absl/strings/str_cat.h>

#include <cmath>

#include "ontology/lexicon.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

bool is_present(const Term& term) { return term.kind != TermKind::Absent; }

bool term_covers(const Lexicon& lexicon, const Term& general, const Term& specific) {
  if (general.kind != TermKind::Class) return general.name == specific.name;
  return is_present(specific) && (lexicon.base.is_under(specific.type, general.type) ||
                                  (general.type == lexicon.celebrity && lexicon.is_famous(specific)));
}

/// Lin's measure. Counts are smoothed, since a class may hold no entity of the knowledge base.
double class_similarity(const Base& base, ClassId a, ClassId b) {
  const auto log_share = [&](ClassId id) {
    return std::log((base.entities_under(id) + 1.0) / (base.entities_under(0) + 1.0));
  };
  const double apart = log_share(a) + log_share(b);
  return apart < 0 ? std::abs(2 * log_share(base.common_ancestor(a, b)) / apart) : 0;
}

}  // namespace

std::string event_name(const Event& event) {
  if (!event.wording.empty()) return event.wording;
  if (!is_present(event.subject) && !is_present(event.object)) return event.verb;
  return absl::StrCat(event.subject.name, "|", event.verb, "|", event.object.name);
}

bool covers(const Knowledge& knowledge, const Event& general, const Event& specific) {
  const Lexicon& lexicon = knowledge.lexicon();
  if (!specific.verb.starts_with(general.verb)) return false;
  const bool has_subject = is_present(general.subject);
  const bool has_object = is_present(general.object);
  if (has_subject && !term_covers(lexicon, general.subject, specific.subject)) return false;
  if (has_object && !term_covers(lexicon, general.object, specific.object)) return false;
  if (!has_subject && is_present(specific.subject)) {
    return has_object && general.verb == specific.verb && (find_verb(general.verb).traits & trait::kPatient);
  }
  if (!has_object && is_present(specific.object)) {
    return has_subject && general.verb == verb_without_object(specific.verb);
  }
  return general.verb == specific.verb;
}

double event_depth(const Knowledge& knowledge, const Event& event) {
  double sum = 0;
  int terms = 0;
  for (const Term* term : {&event.subject, &event.object}) {
    if (!is_present(*term)) continue;
    sum += knowledge.lexicon().base.depth(term->type) + (term->kind == TermKind::Class ? 0 : 1);
    ++terms;
  }
  return 1 + (terms > 0 ? sum / terms : 0);
}

double event_similarity(const Knowledge& knowledge, const Event& a, const Event& b) {
  double sum = 0;
  int pairs = 0;
  for (const Term* first : {&a.subject, &a.object}) {
    for (const Term* second : {&b.subject, &b.object}) {
      if (!is_present(*first) || !is_present(*second)) continue;
      sum += first->name == second->name ? 1 : class_similarity(knowledge.lexicon().base, first->type, second->type);
      ++pairs;
    }
  }
  return pairs > 0 ? sum / pairs : 0;
}

}  // namespace portent
