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

ClassId class_of(const Lexicon& lexicon, NameKind kind) {
  switch (kind) {
    case NameKind::Person:
      return lexicon.person;
    case NameKind::Place:
      return lexicon.place;
    case NameKind::Organisation:
      return lexicon.organisation;
    case NameKind::Work:
      return lexicon.work;
    default:
      return 0;
  }
}

float role_evidence(const Lexicon& lexicon, const Candidate& candidate, ClassId role) {
  if (role == 0) return 0;
  if (candidate.type == 0 && role == lexicon.company) return kRuledOut;
  // An "aide" or a "student" is not the little-known athlete of that name.
  if (role == lexicon.person && candidate.type != role && candidate.fame < kFameForOneWord) return kRuledOut;
  if (lexicon.base.agree(candidate.type, role))
    return role == lexicon.person || role == lexicon.organisation ? 0.1F : 0.3F;
  // The famous have many roles; anyone else with another role is a namesake.
  // But few take up a sport.
  const bool of_sport = lexicon.is_a(role, lexicon.class_id("Athlete"));
  if (candidate.fame < (of_sport ? kHouseholdFame : kFameToOutliveRole)) return kRuledOut;
  return lexicon.is_a(candidate.type, lexicon.person) == lexicon.is_a(role, lexicon.person) ? -0.05F : -0.4F;
}

float score(const Lexicon& lexicon, const Reference& reference, const Candidate& candidate) {
  const float by_role = role_evidence(lexicon, candidate, reference.type);
  if (by_role == kRuledOut) return kRuledOut;
  float total = candidate.fame + by_role;
  const bool work = lexicon.is_a(candidate.type, lexicon.work);
  const bool person = lexicon.is_a(candidate.type, lexicon.person);
  if (reference.quoted) return total + (work ? 0.25F : -0.6F);
  if (work && !lexicon.is_a(reference.type, lexicon.work)) {
    total -= reference.looks == NameKind::Work || reference.looks == NameKind::None ? 0.35F : 0.5F;
  }

  if (const ClassId looks = class_of(lexicon, reference.looks); lexicon.is_a(candidate.type, looks)) {
    total += candidate.fame > 0 ? 0.1F : 0;
  } else if (looks != 0 && !work) {
    total -= person != (looks == lexicon.person) ? 0.3F : 0.15F;
  }
  if (lexicon.is_a(candidate.type, reference.expected)) {
    total += candidate.fame > 0 ? 0.3F : 0;
  } else if (lexicon.is_a(reference.expected, lexicon.person)) {
    total -= 0.35F;
  } else if (reference.expected == lexicon.place && lexicon.place != 0) {
    total -= 0.25F;
  }
  return total;
}

Term entity_term(const Lexicon& lexicon, const Entity& entity, ClassId role) {
  // A role may say more than "Person" does, but one post's "mayor" or "poet" does not reclassify a known politician.
  const bool refines =
      lexicon.breadths[entity.type] != Breadth::Sayable && entity.type != 0 && lexicon.base.is_under(role, entity.type);
  return {safe_name(lexicon, entity.name), TermKind::Entity, refines ? role : entity.type, entity.fame};
}

/// What the last word of "Arakan Army" or "Turner Prize" says that it is; the root if nothing.
ClassId class_by_ending(const Lexicon& lexicon, const Reference& reference) {
  const std::string key = name_key(reference.text);
  const Noun* noun = is_one_word(key) || reference.quoted ? nullptr : find_singular_noun(last_word(key));
  if (noun == nullptr || !(noun->traits & trait::kListed)) return 0;
  // Court and Bank are surnames too.
  if (reference.looks == NameKind::Person && !(noun->traits & trait::kDefinite)) return 0;
  const ClassId type = noun->name == "award" ? lexicon.class_id("Award") : lexicon.class_id(noun->class_name);
  return noun->name == "award" || lexicon.is_a(type, lexicon.organisation) ? type : 0;
}

Term unlinked(const Lexicon& lexicon, const Reference& reference) {
  ClassId type = reference.type != 0 ? reference.type : class_by_ending(lexicon, reference);
  if (type == 0) type = class_of(lexicon, reference.looks);
  // Only a person resigns, and an organisation whose shares fall is a company.
  const bool personal = lexicon.is_a(reference.expected, lexicon.person);
  const bool implied = personal ? type == 0 || type == lexicon.person
                                : reference.expected == lexicon.company && type == lexicon.organisation;
  // The tagger guesses at a lone word that it has never seen, so the verb knows better: storms hit places.
  const bool guessed =
      reference.type == 0 && is_one_word(reference.text) && (personal || reference.expected == lexicon.place);
  if (implied || guessed) type = reference.expected;
  return {safe_name(lexicon, capitalised(reference.text)), TermKind::Name, type};
}

}  // namespace

std::string safe_name(const Lexicon& lexicon, std::string_view name) {
  std::string safe(name);
  std::ranges::replace(safe, '|', '/');
  return lexicon.base.find_class(safe) ? safe + " (name)" : safe;
}

Term link_alone(const Lexicon& lexicon, const Reference& reference) {
  if (reference.kind != TermKind::Name) {
    return {absl::StrReplaceAll(reference.text, {{"|", "/"}}), reference.kind, reference.type};
  }
  const std::string key = name_key(reference.text);
  if (const auto found = lexicon.corrections.names.find(key); found != lexicon.corrections.names.end()) {
    return found->second;
  }
  std::optional<Candidate> best;
  std::optional<Candidate> second;
  float best_score = kRuledOut;
  float second_score = kRuledOut;
  for (const Candidate& candidate : lexicon.base.candidates(key)) {
    const float value = candidate.weak || (is_one_word(key) && candidate.fame < kFameForOneWord)
                            ? kRuledOut
                            : score(lexicon, reference, candidate);
    if (value > best_score) {
      second = std::exchange(best, candidate);
      second_score = std::exchange(best_score, value);
    } else if (value > second_score) {
      second = candidate;
      second_score = value;
    }
  }
  Term term = unlinked(lexicon, reference);
  if (best_score < (is_one_word(key) ? kScoreForOneWord : kScoreForFullName)) return term;
  if (best_score - second_score >= kMargin) return entity_term(lexicon, *best, reference.type);
  // Georgia is a place, whichever it is.
  const ClassId shared = lexicon.base.common_ancestor(best->type, second->type);
  if (lexicon.base.is_under(shared, term.type)) term.type = shared;
  return term;
}

std::optional<Term> usual_bearer(const Lexicon& lexicon, const Reference& reference) {
  std::optional<Term> bearer;
  for (const Candidate& candidate : lexicon.base.candidates(name_key(reference.text))) {
    if (!candidate.weak || score(lexicon, reference, candidate) < kScoreForOneWord) continue;
    if (candidate.fame < kHouseholdFame && reference.looks != NameKind::Person) continue;
    if (reference.type != 0 && !lexicon.base.agree(candidate.type, reference.type)) continue;
    if (bearer) return std::nullopt;
    bearer = entity_term(lexicon, candidate, reference.type);
  }
  return bearer;
}

Term likeliest_term(const Lexicon& lexicon, const Reference& reference) {
  const Term term = link_alone(lexicon, reference);
  return term.kind == TermKind::Name ? usual_bearer(lexicon, reference).value_or(term) : term;
}

bool is_household_name(const Lexicon& lexicon, std::string_view name) {
  const std::string key = name_key(name);
  return lexicon.corrections.names.contains(key) ||
         std::ranges::any_of(lexicon.base.candidates(key), [&](const Candidate& candidate) {
           return candidate.fame >= kHouseholdFame && !lexicon.is_a(candidate.type, lexicon.work);
         });
}

std::optional<Entity> best_known(const Lexicon& lexicon, std::string_view name) {
  const Candidates candidates = lexicon.base.candidates(name_key(name));
  if (candidates.empty()) return std::nullopt;
  return *std::ranges::max_element(candidates, {}, &Candidate::fame);
}

}  // namespace portent
