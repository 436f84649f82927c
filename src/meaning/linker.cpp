#include "meaning/linker.hpp"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "ontology/name_key.hpp"

namespace portent {
namespace {

// A candidate's score starts as its fame. One word needs more of it than a full name, and the best must stand clear.
constexpr float kScoreForOneWord = 0.3F;
constexpr float kFameForOneWord = 0.11F;
constexpr float kScoreForFullName = 0.04F;
constexpr float kMargin = 0.08F;
constexpr float kFameToOutliveRole = 0.45F;
constexpr float kRuledOut = -1;

ClassId class_of(const Parts& parts, NameKind kind) {
  switch (kind) {
    case NameKind::Person:
      return parts.person;
    case NameKind::Place:
      return parts.place;
    case NameKind::Organisation:
      return parts.organisation;
    case NameKind::Work:
      return parts.work;
    default:
      return 0;
  }
}

float role_evidence(const Parts& parts, const Candidate& candidate, ClassId role) {
  if (role == 0) return 0;
  if (candidate.type == 0 && role == parts.company) return kRuledOut;
  // An "aide" or a "student" is not the little-known athlete of that name.
  if (role == parts.person && candidate.type != role && candidate.fame < kFameForOneWord) return kRuledOut;
  if (parts.base.agree(candidate.type, role)) return role == parts.person || role == parts.organisation ? 0.1F : 0.3F;
  // The famous have many roles; anyone else with another role is a namesake.
  // But few take up a sport.
  const bool of_sport = parts.is_a(role, parts.class_id("Athlete"));
  if (candidate.fame < (of_sport ? kHouseholdFame : kFameToOutliveRole)) return kRuledOut;
  return parts.is_a(candidate.type, parts.person) == parts.is_a(role, parts.person) ? -0.05F : -0.4F;
}

float score(const Parts& parts, const Reference& reference, const Candidate& candidate) {
  const float by_role = role_evidence(parts, candidate, reference.type);
  if (by_role == kRuledOut) return kRuledOut;
  float total = candidate.fame + by_role;
  const bool work = parts.is_a(candidate.type, parts.work);
  const bool person = parts.is_a(candidate.type, parts.person);
  if (reference.quoted) return total + (work ? 0.25F : -0.6F);
  if (work && !parts.is_a(reference.type, parts.work)) {
    total -= reference.looks == NameKind::Work || reference.looks == NameKind::None ? 0.35F : 0.5F;
  }

  if (const ClassId looks = class_of(parts, reference.looks); parts.is_a(candidate.type, looks)) {
    total += candidate.fame > 0 ? 0.1F : 0;
  } else if (looks != 0 && !work) {
    total -= person != (looks == parts.person) ? 0.3F : 0.15F;
  }
  if (parts.is_a(candidate.type, reference.expected)) {
    total += candidate.fame > 0 ? 0.3F : 0;
  } else if (parts.is_a(reference.expected, parts.person)) {
    total -= 0.35F;
  } else if (reference.expected == parts.place && parts.place != 0) {
    total -= 0.25F;
  }
  return total;
}

Term entity_term(const Parts& parts, const Entity& entity, ClassId role) {
  // A role may say more than "Person" does, but one post's "mayor" or "poet" does not reclassify a known politician.
  const bool refines =
      parts.breadths[entity.type] != Breadth::Sayable && entity.type != 0 && parts.base.is_under(role, entity.type);
  return {safe_name(parts, entity.name), TermKind::Entity, refines ? role : entity.type, entity.fame};
}

/// What the last word of "Arakan Army" or "Turner Prize" says that it is; the root if nothing.
ClassId class_by_ending(const Parts& parts, const Reference& reference) {
  const std::string key = name_key(reference.text);
  const Noun* noun = is_one_word(key) || reference.quoted ? nullptr : find_singular_noun(last_word(key));
  if (noun == nullptr || !(noun->traits & trait::kListed)) return 0;
  // Court and Bank are surnames too.
  if (reference.looks == NameKind::Person && !(noun->traits & trait::kDefinite)) return 0;
  const ClassId type = noun->name == "award" ? parts.class_id("Award") : parts.class_id(noun->class_name);
  return noun->name == "award" || parts.is_a(type, parts.organisation) ? type : 0;
}

Term unlinked(const Parts& parts, const Reference& reference) {
  ClassId type = reference.type != 0 ? reference.type : class_by_ending(parts, reference);
  if (type == 0) type = class_of(parts, reference.looks);
  // Only a person resigns, and an organisation whose shares fall is a company.
  const bool personal = parts.is_a(reference.expected, parts.person);
  const bool implied =
      personal ? type == 0 || type == parts.person : reference.expected == parts.company && type == parts.organisation;
  // The tagger guesses at a lone word that it has never seen, so the verb knows better: storms hit places.
  const bool guessed =
      reference.type == 0 && is_one_word(reference.text) && (personal || reference.expected == parts.place);
  if (implied || guessed) type = reference.expected;
  return {safe_name(parts, capitalised(reference.text)), TermKind::Name, type};
}

}  // namespace

std::string safe_name(const Parts& parts, std::string_view name) {
  std::string safe(name);
  std::ranges::replace(safe, '|', '/');
  return parts.base.find_class(safe) ? safe + " (name)" : safe;
}

Term link_alone(const Parts& parts, const Reference& reference) {
  if (reference.kind != TermKind::Name) {
    return {absl::StrReplaceAll(reference.text, {{"|", "/"}}), reference.kind, reference.type};
  }
  const std::string key = name_key(reference.text);
  if (const auto found = parts.corrections.names.find(key); found != parts.corrections.names.end()) {
    return found->second;
  }
  std::optional<Candidate> best;
  std::optional<Candidate> second;
  float best_score = kRuledOut;
  float second_score = kRuledOut;
  for (const Candidate& candidate : parts.base.candidates(key)) {
    const float value = candidate.weak || (is_one_word(key) && candidate.fame < kFameForOneWord)
                            ? kRuledOut
                            : score(parts, reference, candidate);
    if (value > best_score) {
      second = std::exchange(best, candidate);
      second_score = std::exchange(best_score, value);
    } else if (value > second_score) {
      second = candidate;
      second_score = value;
    }
  }
  Term term = unlinked(parts, reference);
  if (best_score < (is_one_word(key) ? kScoreForOneWord : kScoreForFullName)) return term;
  if (best_score - second_score >= kMargin) return entity_term(parts, *best, reference.type);
  // Georgia is a place, whichever it is.
  const ClassId shared = parts.base.common_ancestor(best->type, second->type);
  if (parts.base.is_under(shared, term.type)) term.type = shared;
  return term;
}

std::optional<Term> usual_bearer(const Parts& parts, const Reference& reference) {
  std::optional<Term> bearer;
  for (const Candidate& candidate : parts.base.candidates(name_key(reference.text))) {
    if (!candidate.weak || score(parts, reference, candidate) < kScoreForOneWord) continue;
    if (candidate.fame < kHouseholdFame && reference.looks != NameKind::Person) continue;
    if (reference.type != 0 && !parts.base.agree(candidate.type, reference.type)) continue;
    if (bearer) return std::nullopt;
    bearer = entity_term(parts, candidate, reference.type);
  }
  return bearer;
}

Term likeliest_term(const Parts& parts, const Reference& reference) {
  const Term term = link_alone(parts, reference);
  return term.kind == TermKind::Name ? usual_bearer(parts, reference).value_or(term) : term;
}

}  // namespace portent
