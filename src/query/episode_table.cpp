#include "query/episode_table.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/best.hpp"
#include "ontology/sentence.hpp"
#include "rank/lineage.hpp"

namespace portent {
namespace {

/// Each once, and those with one consequent together, as they are quickest to assess.
std::vector<Episode> grouped(std::vector<Episode> pairs) {
  const auto key = [](const Episode& episode) { return std::tie(episode.consequent, episode.antecedent); };
  std::ranges::sort(pairs, {}, key);
  pairs.erase(std::ranges::unique(pairs, {}, key).begin(), pairs.end());
  return pairs;
}

/// Of a shortlist that was widened, as many as were wanted, by their full scores.
std::vector<Episode> best_scoring(const Study& study, const Judge& judge, const Shortlist& shortlist,
                                  ShortlistSize wanted, Progress& progress) {
  const std::size_t count = std::min(shortlist.promising.size(), widened(wanted, study.corpus()).promising);
  std::vector<Episode> pairs(count);
  for (std::size_t i = 0; i < count; ++i) pairs[i] = shortlist.promising[i].episode;
  if (count <= wanted.promising) return pairs;
  pairs = grouped(std::move(pairs));
  const std::vector<Assessment> rows = study.assessor(judge).assess(study.corpus(), pairs, progress);
  Best<std::pair<double, std::size_t>, std::less<>> best(wanted.promising);
  for (std::size_t i = 0; i < count; ++i) best.add({-rows[i].score, i});
  std::vector<Episode> kept;
  kept.reserve(wanted.promising);
  for (const auto& [score, i] : std::move(best).sorted()) kept.push_back(pairs[i]);
  return kept;
}

std::vector<Episode> leading_pairs(const Study& study, const Judge& judge, const Shortlist& shortlist,
                                   std::span<const Finding> findings, const Depth& depth, Progress& progress) {
  std::vector<Episode> pairs = best_scoring(study, judge, shortlist, depth.shortlist, progress);
  for (const Shortlisted& candidate : shortlist.commonest) pairs.push_back(candidate.episode);
  for (std::size_t i = 0;
       i < findings.size() && (i < depth.strongest || judge.least_q(findings[i].statistic) <= depth.max_q); ++i) {
    pairs.push_back({findings[i].antecedent, findings[i].consequent});
  }
  return grouped(std::move(pairs));
}

}  // namespace

Frame episode_table(const Study& study, const Judge& judge, const Shortlist& shortlist,
                    std::span<const Finding> findings, const Depth& depth, Progress& progress) {
  const std::vector<Episode> pairs = leading_pairs(study, judge, shortlist, findings, depth, progress);
  return assessed_table(study, pairs, study.assessor(judge).assess(study.corpus(), pairs, progress));
}

Frame assessed_table(const Study& study, std::span<const Episode> pairs, std::span<const Assessment> rows) {
  const Corpus& corpus = study.corpus();
  Frame frame;
  frame.add<Strings>("antecedent", pairs, [&](const Episode& pair) { return corpus.sequence.names[pair.antecedent]; });
  frame.add<Strings>("consequent", pairs, [&](const Episode& pair) { return corpus.sequence.names[pair.consequent]; });
  frame.add<Reals>("score", rows, &Assessment::score);
  frame.add<Integers>("support", rows, &Assessment::support);
  frame.add<Integers>("hits", rows, [](const Assessment& row) { return row.odds.hits; });
  frame.add<Integers>("trials", rows, [](const Assessment& row) { return row.odds.trials; });
  frame.add<Reals>("expected", rows, [](const Assessment& row) { return row.odds.expected; });
  frame.add<Reals>("p_value", rows, [](const Assessment& row) { return row.odds.p_value; });
  frame.add<Reals>("q_value", rows, [](const Assessment& row) { return row.odds.q_value; });
  for (std::size_t feature = 0; feature < kFeatureCount; ++feature) {
    if (feature == kSupport || feature == kHits) continue;
    frame.add<Reals>(std::string(kFeatureNames[feature]), rows,
                     [&](const Assessment& row) { return row.features[feature]; });
  }
  frame.add<Integers>("follow_up", rows, &Assessment::follow_up);
  frame.add<Integers>("longest_lag", rows, &Assessment::longest_lag);
  frame.add<Reals>("statistic", rows, [](const Assessment& row) { return row.odds.statistic; });
  frame.add<Integers>("antecedent_id", pairs, &Episode::antecedent);
  frame.add<Integers>("consequent_id", pairs, &Episode::consequent);
  const auto add_texts = [&](const std::string& suffix, auto describe) {
    std::vector<std::string> texts(corpus.events.size());
    const auto text = [&](EventId event) -> std::string_view {
      if (texts[event].empty()) texts[event] = describe(study.knowledge(), corpus.events[event]);
      return texts[event];
    };
    frame.add<Strings>("antecedent" + suffix, pairs, [&](const Episode& pair) { return text(pair.antecedent); });
    frame.add<Strings>("consequent" + suffix, pairs, [&](const Episode& pair) { return text(pair.consequent); });
  };
  add_texts("_words", event_sentence);
  add_texts("_lineage", lineage);
  return frame;
}

Frame numbered(const Frame& table) {
  Frame result;
  result.add<Integers>("rank", std::views::iota(std::size_t{0}, table.rows()), [](std::size_t row) { return row + 1; });
  result.columns.insert(result.columns.end(), table.columns.begin(), table.columns.end());
  return result;
}

void drop_inner_columns(Frame& table) {
  for (const char* inner : {"longest_lag", "statistic", "antecedent_id", "consequent_id", "antecedent_words",
                            "consequent_words", "antecedent_lineage", "consequent_lineage"})
    table.remove(inner);
}

}  // namespace portent
