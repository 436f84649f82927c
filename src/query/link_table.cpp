#include "query/link_table.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <numeric>

#include "chance/binomial.hpp"
#include "chance/common_cause.hpp"
#include "core/parallel.hpp"
#include "ontology/sentence.hpp"
#include "query/counted_event.hpp"
#include "query/distinct_links.hpp"
#include "query/episode_table.hpp"
#include "query/lookup.hpp"
#include "query/topics.hpp"
#include "rank/lineage.hpp"

namespace portent {
namespace {

constexpr std::size_t kWordingsShown = 5;
constexpr std::uint32_t kFewestTrialsInHalf = 5;
constexpr std::array<std::string_view, 3> kSharingNames{"", "participant", "country"};

std::string_view halves_that_hold(const Calendar& calendar, std::span<const TimedTrial> trials) {
  std::array<Odds, 2> halves{Odds{.expected = 0}, Odds{.expected = 0}};
  for (const TimedTrial& trial : trials) {
    Odds& half = halves[trial.start > std::midpoint(calendar.first(), calendar.last())];
    half.hits += trial.is_hit, ++half.trials, half.expected += trial.chance;
  }
  if (std::min(halves[0].trials, halves[1].trials) < kFewestTrialsInHalf) return "cannot tell";
  const auto holds = [](const Odds& half) {
    return binomial_tail(half.hits, half.trials, half.expected) <= kSignificant;
  };
  if (holds(halves[0])) return holds(halves[1]) ? "both" : "first only";
  return holds(halves[1]) ? "second only" : "neither alone";
}

std::string common_cause_of(const Study& study, const LinkRow& row, const History& first, const History& second) {
  if (row.wording.sharing != Sharing::Nothing) return "";
  const Corpus& corpus = study.corpus();
  const Calendar calendar = study.calendar_for(row.wording.reach);
  const auto is_kin = [&](const Event& a, const Event& b) {
    return Kinship(lineage(study.knowledge(), a)).is_kin(Kinship(lineage(study.knowledge(), b)));
  };
  const std::uint32_t rivals = corpus.sequence.events_with(row.odds.timing.odds.hits / 2 + 1);
  std::string words;
  double least = 1;
  for (EventId event = 0; event < rivals; ++event) {
    const Track third = corpus.track(event);
    const auto chance = explains_link(calendar, row.odds.timing.trials, first.ticks, second.ticks, third.ticks, rivals);
    if (!chance || *chance >= least || is_kin(*third.event, first.event) || is_kin(*third.event, second.event))
      continue;
    least = *chance;
    words = event_sentence(study.knowledge(), *third.event);
  }
  return words;
}

LinkRow row_of_link(const Study& study, std::span<const LinkWording> wordings) {
  const Claim claim = claim_of(study, wordings.front());
  const CountedEvent first = count_words(study, claim.antecedent);
  const CountedEvent second = count_words(study, claim.consequent);
  LinkRow row{wordings.front(), claim_odds(study, claim, first, second)};
  row.sentence = claim_sentence(claim, row.odds, first, second);
  row.variants = wordings.size() - 1;
  const auto words = [&](EventId event) { return event_sentence(study.knowledge(), study.corpus().events[event]); };
  for (const LinkWording& other : wordings.subspan(1, std::min(row.variants, kWordingsShown))) {
    absl::StrAppend(&row.other_wordings, row.other_wordings.empty() ? "" : "; ", words(other.antecedent), " → ",
                    words(other.consequent), " (", study.clock().duration(other.reach),
                    other.sharing == Sharing::Nothing ? "" : ", same ", kSharingNames[static_cast<int>(other.sharing)],
                    ")");
  }
  row.halves = halves_that_hold(study.calendar(), row.odds.timing.trials);
  row.common_cause = common_cause_of(study, row, first.history, second.history);
  return row;
}

}  // namespace

std::vector<LinkRow> link_rows(const Study& study, const TopQuery& query,
                               const std::function<bool(EventId, EventId)>& fits) {
  check_top_query(query);
  const TopicFilter topics(query.topics, query.without);
  const auto id_of = [&](const std::string& text) {
    return text.empty() ? std::nullopt : corpus_id(study, look_up_event(study, text));
  };
  const std::optional<EventId> antecedent = id_of(query.antecedent);
  const std::optional<EventId> consequent = id_of(query.consequent);
  const auto is_wanted = [&](const LinkWording& wording) {
    return (query.antecedent.empty() || antecedent == wording.antecedent) &&
           (query.consequent.empty() || consequent == wording.consequent) &&
           (!fits || fits(wording.antecedent, wording.consequent));
  };
  const std::vector<LinkWording> all =
      study.links() != nullptr ? *study.links() : distinct_links(study, own_window_links(study));
  std::vector<std::span<const LinkWording>> chosen;
  for (auto first = all.begin(); first != all.end() && std::ssize(chosen) < query.limit.value_or(INT64_MAX);) {
    const std::span wordings(first, std::ranges::upper_bound(all, first->link, {}, &LinkWording::link));
    if (first->q_value <= query.max_q.value_or(1) && !(query.hide_follow_ups && first->follow_up) &&
        topics.admits(study, first->antecedent, first->consequent) && std::ranges::any_of(wordings, is_wanted))
      chosen.emplace_back(wordings);
    first += std::ssize(wordings);
  }
  std::vector<LinkRow> rows(chosen.size());
  parallel_each(rows.size(), [&](std::size_t i) { rows[i] = row_of_link(study, chosen[i]); });
  return rows;
}

Frame link_table(const Study& study, std::span<const LinkRow> rows) {
  std::vector<Episode> pairs;
  std::vector<Assessment> assessments;
  for (const LinkRow& row : rows) {
    pairs.push_back({row.wording.antecedent, row.wording.consequent});
    assessments.push_back(row.odds.assessment);
  }
  Frame table = numbered(assessed_table(study, pairs, assessments));
  drop_inner_columns(table);
  table.add<Strings>("verdict", rows, [](const LinkRow& row) { return row.odds.verdict.label; });
  table.add<Strings>("sentence", rows, &LinkRow::sentence);
  table.add<Strings>("kind", rows,
                     [](const LinkRow& row) { return row.odds.assessment.follow_up ? "follow-up" : "link"; });
  table.add<Integers>("variants", rows, &LinkRow::variants);
  table.add<Strings>("within", rows, [&](const LinkRow& row) { return study.clock().duration(row.wording.reach); });
  table.add<Strings>("shared", rows,
                     [](const LinkRow& row) { return kSharingNames[static_cast<int>(row.wording.sharing)]; });
  for (const auto& [name, part] :
       {std::pair("effect", &Effect::ratio), {"effect_low", &Effect::low}, {"effect_high", &Effect::high}}) {
    table.add<Reals>(name, rows,
                     [&](const LinkRow& row) { return row.odds.facts.effect.value_or(Effect{NAN, NAN, NAN}).*part; });
  }
  table.add<Strings>("halves", rows, &LinkRow::halves);
  table.add<Strings>("common_cause", rows, &LinkRow::common_cause);
  table.add<Strings>("other_wordings", rows, &LinkRow::other_wordings);
  return table;
}

}  // namespace portent
