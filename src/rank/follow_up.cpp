#include "rank/follow_up.hpp"

#include <cmath>

#include "ontology/lexicon.hpp"
#include "rank/character.hpp"
#include "rank/lineage.hpp"

namespace portent {
namespace {

/// Headlines name a story's people in many ways, so a few that agree stand for more. Chance gives one in a thousand.
constexpr double kTellingShare = 0.2;
constexpr long kTellingCount = 3;

bool may_be_one(const Knowledge& knowledge, const Term& a, const Term& b) {
  if (a.kind == TermKind::Absent || b.kind == TermKind::Absent) return false;
  if (a.name == b.name) return true;
  const Base& base = knowledge.lexicon().base;
  return !(is_named(a) && is_named(b)) && a.type != 0 && b.type != 0 &&
         (base.is_under(a.type, b.type) || base.is_under(b.type, a.type));
}

}  // namespace

bool are_one_story(const Knowledge& knowledge, const Event& a, const Event& b) {
  if (!may_be_one(knowledge, a.subject, b.subject) && !may_be_one(knowledge, a.subject, b.object) &&
      !may_be_one(knowledge, a.object, b.subject) && !may_be_one(knowledge, a.object, b.object))
    return false;
  static const Spheres sport = sphere_named("sport");
  if ((character_of(knowledge, a).spheres & character_of(knowledge, b).spheres & sport) != 0) return true;
  return Kinship(lineage(knowledge, a)).is_kin(Kinship(lineage(knowledge, b)));
}

bool is_follow_up(const Knowledge& knowledge, const Event& a, const Event& b, double same_story,
                  std::size_t occurrences) {
  if (same_story >= 0.5) return true;
  if (same_story >= kTellingShare && std::lround(same_story * static_cast<double>(occurrences)) >= kTellingCount)
    return true;
  return are_one_story(knowledge, a, b);
}

}  // namespace portent
