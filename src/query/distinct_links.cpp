#include "query/distinct_links.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

#include "core/parallel.hpp"
#include "query/claim_odds.hpp"
#include "query/counted_event.hpp"
#include "rank/character.hpp"
#include "rank/lineage.hpp"

namespace portent {
namespace {

/// A finding is given up once so many of its wordings have failed as claims.
constexpr std::size_t kWordingsTried = 3;

using Wordings = std::vector<LinkWording>;

/// A candidate joins the first finding whose strongest wording has half the rarer's occurrences in common with it, or
/// tells of the same two things under other classes.
std::vector<Wordings> gather_wordings(const Study& study, std::span<const LinkCandidate> candidates) {
  struct Strongest {
    std::size_t occurrences;
    std::string first;
    std::string second;
  };
  std::vector<Wordings> findings;
  std::vector<Strongest> strongest;
  absl::flat_hash_map<std::pair<Tick, Tick>, std::vector<std::size_t>> holders;
  for (const auto& [wording, occurrences] : candidates) {
    Strongest own{occurrences.size(), lineage(study.knowledge(), study.corpus().events[wording.antecedent]),
                  lineage(study.knowledge(), study.corpus().events[wording.consequent])};
    std::vector<std::size_t> shared(findings.size());
    for (const auto& occurrence : occurrences) {
      for (const std::size_t holder : holders[occurrence]) ++shared[holder];
    }
    const Kinship first(own.first);
    const Kinship second(own.second);
    std::size_t home = 0;
    while (home < findings.size() && 2 * shared[home] < std::min(own.occurrences, strongest[home].occurrences) &&
           !(first.is_kin(Kinship(strongest[home].first)) && second.is_kin(Kinship(strongest[home].second))))
      ++home;
    if (home == findings.size()) {
      findings.emplace_back();
      strongest.push_back(std::move(own));
      for (const auto& occurrence : occurrences) holders[occurrence].push_back(home);
    }
    findings[home].push_back(wording);
  }
  return findings;
}

/// Strong evidence, and events that a reader can picture.
double tellingness(const Study& study, const LinkWording& wording) {
  const auto concreteness = [&](EventId event) {
    return character_of(study.knowledge(), study.corpus().events[event]).concreteness;
  };
  return -std::log(wording.q_value) * (1 + concreteness(wording.antecedent) + concreteness(wording.consequent));
}

/// Leaves no wording if none holds.
void choose_leader(const Study& study, Wordings& wordings) {
  std::ranges::stable_sort(wordings, std::greater(), [&](const LinkWording& one) { return tellingness(study, one); });
  for (std::size_t tried = 0; tried < kWordingsTried && !wordings.empty(); ++tried) {
    const Claim claim = claim_of(study, wordings.front());
    const ClaimOdds found =
        claim_odds(study, claim, count_words(study, claim.antecedent), count_words(study, claim.consequent));
    if (found.timing.odds.q_value <= kSignificant) {
      wordings.front().q_value = found.timing.odds.q_value;
      for (LinkWording& wording : wordings) wording.follow_up = found.assessment.follow_up;
      return;
    }
    wordings.erase(wordings.begin());
  }
  wordings.clear();
}

}  // namespace

Claim claim_of(const Study& study, const LinkWording& wording) {
  const Strings& names = study.event_names();
  Claim claim{std::string(names[wording.antecedent]), std::string(names[wording.consequent])};
  if (wording.reach != study.calendar().reach())
    claim.window = parse_window("within " + study.clock().duration(wording.reach));
  const SameOne::Part part = wording.sharing == Sharing::Country ? SameOne::Part::Country : SameOne::Part::Subject;
  if (wording.sharing != Sharing::Nothing) claim.same_one = {part, part};
  return claim;
}

std::vector<LinkWording> distinct_links(const Study& study, std::vector<LinkCandidate> candidates) {
  const auto strength = [](const LinkWording& one) {
    return std::tuple(one.follow_up, one.q_value, one.reach, one.sharing, one.antecedent, one.consequent);
  };
  std::ranges::sort(candidates, {}, [&](const LinkCandidate& one) { return strength(one.wording); });
  std::vector<Wordings> findings = gather_wordings(study, candidates);
  parallel_each(findings.size(), [&](std::size_t i) { choose_leader(study.with_links(findings[i]), findings[i]); });
  std::erase_if(findings, [](const Wordings& wordings) { return wordings.empty(); });
  std::ranges::sort(findings, {}, [&](const Wordings& wordings) { return strength(wordings.front()); });
  Wordings all;
  for (std::uint32_t link = 0; link < findings.size(); ++link) {
    for (const LinkWording& wording : findings[link]) all.emplace_back(wording).link = link;
  }
  return all;
}

std::vector<LinkWording> find_links(const Study& study, std::span<const Cast> casts, Progress& progress) {
  std::vector<LinkCandidate> candidates = own_window_links(study);
  std::ranges::move(further_links(study, casts, progress), std::back_inserter(candidates));
  progress.begin("Checking links");
  return distinct_links(study, std::move(candidates));
}

}  // namespace portent
