#include "meaning/archive_names.hpp"

#include <absl/time/civil_time.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "core/embedded.hpp"
#include "meaning/linker.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

constexpr std::int32_t kNearbyDays = 30;
/// For a surname that many bear, or that already means something.
constexpr std::int32_t kAdjacentDays = 3;
constexpr std::size_t kBearersOfRareSurname = 2;
/// So many titles would have been seen by then, had the name had one.
constexpr double kMissingTitles = 3;
constexpr double kLead = 3;
constexpr double kPresenceOfUsualMeaning = 0.08;

using Votes = std::map<ClassId, std::uint64_t>;

/// The most specific class that two thirds of the roles agree with. "Man" agrees with "novelist".
ClassId elect(const Base& base, const Votes& votes) {
  std::uint64_t total = 0;
  for (const auto& [type, count] : votes) total += count;
  ClassId best = 0;
  std::pair<int, std::uint64_t> best_rank{0, 0};
  for (const auto& [voted, unused] : votes) {
    for (ClassId type = voted; type != 0; type = base.parent(type)) {
      std::uint64_t agreeing = 0;
      for (const auto& [other, count] : votes) agreeing += base.agree(type, other) ? count : 0;
      if (const std::pair rank(base.depth(type), agreeing); 3 * agreeing >= 2 * total && rank > best_rank) {
        best = type;
        best_rank = rank;
      }
    }
  }
  return best;
}

/// Sightings count for less as they get further from `day`.
double presence(const ArchiveNames::Bearer& bearer, std::int64_t day, std::int32_t reach) {
  double sum = 0;
  for (auto at =
           std::ranges::lower_bound(bearer.days, day - reach, {}, [](auto seen) { return std::int64_t{seen.first}; });
       at != bearer.days.end() && at->first <= day + reach; ++at) {
    const double distance = 1.0 + std::abs(at->first - day);
    sum += at->second / (distance * distance);
  }
  return sum;
}

/// When a name got its title, if the archive names it before that too often for the title to be missing by chance.
std::optional<std::int32_t> first_titled(const Lexicon& lexicon, std::span<const Sighting* const> seen,
                                         ClassId office) {
  const auto is_titled = [&](const Sighting* sighting) { return lexicon.class_id(sighting->class_name) == office; };
  std::int32_t first = INT32_MAX;
  for (const Sighting* sighting : seen) {
    if (is_titled(sighting)) first = std::min(first, sighting->day - kAdjacentDays);
  }
  double before = 0, after = 0, titled = 0;
  for (const Sighting* sighting : seen) {
    (sighting->day < first ? before : after) += sighting->count;
    titled += is_titled(sighting) ? sighting->count : 0;
  }
  return titled > 0 && before * titled >= kMissingTitles * after ? std::optional(first) : std::nullopt;
}

bool is_office(const Lexicon& lexicon, ClassId type) {
  return type != 0 &&
         (lexicon.is_a(lexicon.base.parent(type), lexicon.class_id("Politician")) || type == lexicon.class_id("Pope"));
}

}  // namespace

ArchiveNames::ArchiveNames(const Lexicon& lexicon, std::span<const Sighting> sightings) : lexicon_(lexicon) {
  absl::flat_hash_map<std::string, std::vector<const Sighting*>> by_key;
  for (const Sighting& sighting : sightings) by_key[name_key(sighting.name)].push_back(&sighting);

  absl::flat_hash_map<std::string, std::uint32_t> bearer_ids;
  std::vector<std::string_view> keys;
  keys.reserve(by_key.size());
  for (const auto& [key, unused] : by_key) keys.push_back(key);
  std::ranges::sort(keys);
  for (const std::string_view key : keys) {
    const auto& seen = by_key.find(key)->second;
    Votes votes;
    for (const Sighting* sighting : seen) {
      if (const ClassId type = lexicon.class_id(sighting->class_name)) votes[type] += sighting->count;
    }
    const ClassId role = elect(lexicon.base, votes);
    if (role != 0) roles_.emplace(key, role);
    if (is_one_word(key) || (role != 0 && !lexicon.is_a(role, lexicon.person))) continue;

    // Of several spellings, the last in byte order has accents and is not in capitals.
    const std::string& name = (*std::ranges::max_element(seen, {}, &Sighting::name))->name;
    Term term = link_alone(lexicon, {name, TermKind::Name, role, 0, NameKind::Person});
    if (!lexicon.is_a(term.type, lexicon.person)) continue;
    if (const auto day = is_office(lexicon, term.type) ? first_titled(lexicon, seen, term.type) : std::nullopt) {
      std::int32_t& known = office_days_.try_emplace(term.name, *day).first->second;
      known = std::min(known, *day);
    }
    const auto [slot, fresh] = bearer_ids.try_emplace(term.name, bearers_.size());
    if (fresh) bearers_.push_back({std::move(term)});
    for (const Sighting* sighting : seen) bearers_[slot->second].days.emplace_back(sighting->day, sighting->count);
    const auto answers_to = [&](std::string_view words) {
      auto& ids = bearers_by_surname_[words];
      if (std::ranges::count(ids, slot->second) == 0) ids.push_back(slot->second);
    };
    for (std::size_t space = key.find(' '); space != key.npos; space = key.find(' ', space + 1)) {
      answers_to(key.substr(space + 1));
    }
    // "The pope" is one person at a time, so the title serves as a surname.
    const Noun* title = find_noun(first_word(key));
    if (title != nullptr && (title->traits & trait::kDefinite)) answers_to(title->name);
  }
  for (const auto& row : embedded_rows("knowledge/offices.tsv")) {
    absl::CivilDay day;
    if (absl::ParseCivilTime(row.at(1), &day)) office_days_[row[0]] = static_cast<std::int32_t>(day - absl::CivilDay());
  }
  for (Bearer& bearer : bearers_) {
    std::ranges::sort(bearer.days);
    std::size_t size = 0;
    for (const auto& [day, count] : bearer.days) {
      if (size > 0 && bearer.days[size - 1].first == day) {
        bearer.days[size - 1].second += count;
      } else {
        bearer.days[size++] = {day, count};
      }
    }
    bearer.days.resize(size);
  }
}

std::int32_t ArchiveNames::in_office_from(const Term& term) const {
  const auto found = office_days_.find(term.name);
  return found != office_days_.end() && is_office(lexicon_, term.type) ? found->second : INT32_MIN;
}

Term ArchiveNames::before_office(Term term) const {
  term.type = lexicon_.base.parent(term.type);
  return term;
}

std::span<const std::uint32_t> ArchiveNames::bearers_of(std::string_view surname) const {
  const auto found = bearers_by_surname_.find(surname);
  return found == bearers_by_surname_.end() ? std::span<const std::uint32_t>() : found->second;
}

ClassId ArchiveNames::role_of(const Reference& reference, std::string_view key) const {
  const auto found = roles_.find(key);
  if (found == roles_.end() || !lexicon_.base.is_under(found->second, reference.type)) return reference.type;
  if (!is_one_word(key)) return found->second;
  // One word may name many things, so another post's role must fit this one's reading of it, and be of its only bearer.
  const Term alone = link_alone(lexicon_, reference);
  const bool fits = lexicon_.is_a(found->second, lexicon_.person) == (reference.looks == NameKind::Person) ||
                    reference.looks == NameKind::None;
  return alone.kind == TermKind::Name && fits && bearers_of(key).size() <= 1 ? found->second : reference.type;
}

ArchiveNames::Link ArchiveNames::link(Reference reference) const {
  if (reference.kind != TermKind::Name) {
    const bool titled = (reference.traits & trait::kDefinite) && lexicon_.is_a(reference.type, lexicon_.person);
    return {link_alone(lexicon_, reference), titled ? bearers_of(reference.text) : std::span<const std::uint32_t>(),
            reference.type};
  }
  const std::string key = name_key(reference.text);
  Link link{link_alone(lexicon_, reference), {}, reference.type};
  if (lexicon_.corrections.names.contains(key)) return link;

  const bool linked = link.term.kind == TermKind::Entity;
  const bool seems_person = reference.looks == NameKind::Person || lexicon_.is_a(reference.expected, lexicon_.person) ||
                            lexicon_.is_a(reference.type, lexicon_.person);
  const bool may_be_surname =
      !reference.quoted &&
      (linked ? seems_person && !lexicon_.is_a(link.term.type, lexicon_.person) : reference.type == 0 || seems_person);
  if (may_be_surname) {
    link.bearers = bearers_of(key);
    if (auto usual = linked ? std::nullopt : usual_bearer(lexicon_, reference)) {
      link.term = *std::move(usual);
      return link;
    }
  }
  if (const ClassId role = role_of(reference, key); role != reference.type) {
    reference.type = role;
    link.term = link_alone(lexicon_, reference);
  }
  return link;
}

std::optional<std::uint32_t> ArchiveNames::bearer_on(const Link& link, std::int32_t day) const {
  const bool taken = link.term.kind == TermKind::Entity;
  const bool contested =
      taken || link.bearers.size() > kBearersOfRareSurname || !lexicon_.base.agree(link.term.type, lexicon_.person);
  std::optional<std::uint32_t> best;
  double best_presence = 0;
  double total = taken ? kPresenceOfUsualMeaning : 0;
  for (const std::uint32_t id : link.bearers) {
    const Bearer& bearer = bearers_[id];
    if (!lexicon_.base.agree(bearer.term.type, link.role)) continue;
    const double nearby = presence(bearer, day, kNearbyDays);
    // The usual bearer is seldom named in full, so one sighting of another does not unseat them.
    total += taken && bearer.term.name == link.term.name ? nearby + (nearby > 0) : nearby;
    if (nearby > best_presence) {
      best = id;
      best_presence = nearby;
    }
  }
  if (!best || best_presence < kLead * (total - best_presence)) return std::nullopt;
  if (contested && presence(bearers_[*best], day, kAdjacentDays) == 0) return std::nullopt;
  return best;
}

}  // namespace portent
