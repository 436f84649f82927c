#include "query/top.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <tuple>

#include "chance/variants.hpp"
#include "core/parallel.hpp"
#include "query/edited_rows.hpp"
#include "query/link_table.hpp"
#include "query/lookup.hpp"
#include "query/row_verdicts.hpp"
#include "query/topics.hpp"
#include "query/words.hpp"
#include "rank/variety.hpp"

namespace portent {
namespace {

constexpr std::size_t kDefaultLimit = 20;

enum class Order : std::uint8_t { Sensation, Significance, Support };

/// A query, checked.
struct Selection {
  Order order;
  std::size_t limit;
  std::optional<double> max_q;
  bool hide_follow_ups;
  OpenSides open;
  TopicFilter topics;
};

Selection check_query(const Study& study, const TopQuery& query) {
  check_top_query(query);
  const Order order = query.by == "sensation" ? Order::Sensation
                      : query.by == "support" ? Order::Support
                                              : Order::Significance;
  // Every episode has a q-value of 1 or less, so that is no filter.
  const std::optional<double> max_q = query.max_q == 1 && study.calendar().long_enough() ? std::nullopt : query.max_q;
  return {order,
          query.limit ? static_cast<std::size_t>(*query.limit)
          : max_q     ? SIZE_MAX
                      : kDefaultLimit,
          max_q,
          query.hide_follow_ups,
          {query.antecedent.empty(), query.consequent.empty()},
          {query.topics, query.without}};
}

/// How deep a table must go to answer. Rows that filters or variety pass over need some to spare.
Depth depth_for(const Selection& selection) {
  if (selection.max_q) return {{0, 0}, 0, *selection.max_q};
  const std::size_t limit = std::min<std::size_t>(selection.limit, UINT32_MAX);
  std::size_t spare = selection.hide_follow_ups ? 4 * limit + 200 : limit;
  std::size_t promising = 10 * limit + 800;
  if (!selection.topics.empty()) {
    spare = std::max(spare, kStoredDepth.strongest);
    promising = std::max(promising, kStoredDepth.shortlist.promising);
  }
  if (selection.order == Order::Sensation) return {{promising, 0}, 100, -1};
  // Where few pairs are strong, the commonest fill the list.
  return {{0, spare}, selection.order == Order::Significance ? spare : 0, -1};
}

bool is_stored(const Depth& depth) {
  return depth.shortlist.promising <= kStoredDepth.shortlist.promising &&
         depth.shortlist.commonest <= kStoredDepth.shortlist.commonest && depth.strongest <= kStoredDepth.strongest &&
         depth.max_q <= kStoredDepth.max_q;
}

Frame deeper_table(const Study& study, const Depth& depth, Progress& progress) {
  Shortlist shortlist;
  if (depth.shortlist.promising + depth.shortlist.commonest > 0) {
    shortlist = shortlist_all(study.knowledge(), study.corpus(), study.calendar(), study.thresholds(),
                              widened(depth.shortlist, study.corpus()), progress);
  }
  return episode_table(study, study.judge(), shortlist, study.findings(), depth, progress);
}

/// Unlike a search's findings, these go on past the pairs that are strong.
std::vector<Finding> strongest_first(const Study& study, std::span<const Shortlisted> episodes, const Gate& gate) {
  const Corpus& corpus = study.corpus();
  const Calendar& calendar = study.calendar();
  Search all;
  all.findings.resize(episodes.size());
  parallel_ranges(episodes.size(), 1024, [&](std::size_t first, std::size_t end) {
    Profile profile(calendar);
    std::vector<Trial> trials;
    for (std::size_t i = first; i < end; ++i) {
      const auto [a, b, support] = episodes[i].episode;
      if (i == first || a != episodes[i - 1].episode.antecedent) trials = calendar.trials(corpus.track(a).ticks);
      if (i == first || b != episodes[i - 1].episode.consequent) profile.assign(corpus.track(b).ticks);
      all.findings[i] = {a, b, profile.statistic(trials, 0, gate.min_ratio)};
    }
  });
  all.sort();
  return std::move(all.findings);
}

Frame narrowed_table(const Study& study, const TopQuery& query, Depth depth, Progress& progress) {
  const Corpus& corpus = study.corpus();
  const auto side = [&](const std::string& text) {
    std::vector<EventId> events(text.empty() ? corpus.events.size() : 0);
    std::iota(events.begin(), events.end(), 0);
    if (const auto id = text.empty() ? std::nullopt : corpus_id(study, look_up_event(study, text)))
      events.push_back(*id);
    return events;
  };
  const std::vector<EventId> antecedents = side(query.antecedent);
  const std::vector<EventId> consequents = side(query.consequent);
  const Search search =
      search_among(corpus.sequence, study.calendar(), study.thresholds().min_sup, antecedents, consequents);
  Calibration calibration = calibrate(search, corpus.sequence, study.calendar().reach());
  // What allows for all pairs allows for these.
  calibration.direction_allowance =
      std::min(calibration.direction_allowance, study.manifest().luck.direction_allowance);
  const Judge judge(study.calendar(), calibration);
  const bool by_strength = query.by == "significance" && depth.strongest > 0 && study.calendar().long_enough();
  if (by_strength) depth.shortlist.commonest = corpus.events.size();
  const Shortlist shortlist = shortlist_among(study.knowledge(), corpus, study.calendar(), study.thresholds(),
                                              depth.shortlist, antecedents, consequents);
  if (!by_strength) return episode_table(study, judge, shortlist, search.findings, depth, progress);
  // A weaker pair may have the lower q-value, so all that may have one below 1 are assessed.
  depth.max_q = std::nextafter(1.0, 0.0);
  return episode_table(study, judge, {}, strongest_first(study, shortlist.commonest, search.calibration.gate), depth,
                       progress);
}

std::vector<std::size_t> choose_rows(const Study& study, const Frame& table, const Selection& selection) {
  const auto& scores = table.get<Reals>("score");
  const auto& supports = table.get<Integers>("support");
  const auto& q_values = table.get<Reals>("q_value");
  const auto& statistics = table.get<Reals>("statistic");
  const auto& follow_ups = table.get<Integers>("follow_up");
  const auto& antecedents = table.get<Integers>("antecedent_id");
  const auto& consequents = table.get<Integers>("consequent_id");
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if ((!selection.max_q || q_values[row] <= *selection.max_q) &&
        !(selection.hide_follow_ups && follow_ups[row] != 0) &&
        selection.topics.admits(study, static_cast<EventId>(antecedents[row]), static_cast<EventId>(consequents[row])))
      rows.push_back(row);
  }
  const auto key = [&](std::size_t row) {
    const double first = selection.order == Order::Sensation ? -scores[row]
                         : selection.order == Order::Support || std::isnan(q_values[row])
                             ? -static_cast<double>(supports[row])
                             : q_values[row];
    return std::tuple(first, selection.order == Order::Significance ? -statistics[row] : 0, antecedents[row],
                      consequents[row]);
  };
  std::ranges::sort(rows, {}, key);
  // One who asks for all that beat luck gets all.
  if (selection.order == Order::Sensation && selection.limit != SIZE_MAX) {
    const auto& firsts = table.get<Strings>("antecedent_lineage");
    const auto& seconds = table.get<Strings>("consequent_lineage");
    return vary(
        rows, [&](std::size_t row) { return Contender{firsts[row], seconds[row], scores[row]}; }, selection.limit,
        selection.open);
  }
  rows.resize(std::min(rows.size(), selection.limit));
  return rows;
}

/// The q-values that the rows of a narrower search have in the search through all pairs, and so on their own pages.
Reals q_among_all(const Study& study, Frame rows) {
  const Corpus& corpus = study.corpus();
  auto& q_values = std::get<Reals>(std::ranges::find(rows.columns, "q_value", &Column::name)->values);
  Profile profile(study.calendar());
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    const auto ticks = [&](const char* column) {
      return corpus.track(static_cast<EventId>(rows.get<Integers>(column)[row])).ticks;
    };
    profile.assign(ticks("consequent_id"));
    q_values[row] = study.judge().odds(ticks("antecedent_id"), profile).q_value;
  }
  recount_edited_rows(study, rows);
  return q_values;
}

Frame present(const Study& study, Frame rows, bool is_narrowed) {
  recount_edited_rows(study, rows);
  const auto ids = std::views::iota(std::size_t{0}, rows.rows());
  const Reals q_values = is_narrowed ? q_among_all(study, rows) : rows.get<Reals>("q_value");
  std::vector<JudgedRow> judged;
  judged.reserve(rows.rows());
  for (const std::size_t row : ids) judged.push_back(judged_row(rows, row, q_values[row]));
  Frame result = numbered(rows);
  result.add<Strings>("verdict", row_verdicts(study, judged), std::identity());
  result.add<Strings>("sentence", ids, [&](std::size_t row) {
    return episode_sentence(rows.get<Strings>("antecedent_words")[row], rows.get<Strings>("consequent_words")[row],
                            "within " + study.clock().duration(study.thresholds().reach()),
                            rows.get<Integers>("hits")[row], rows.get<Integers>("trials")[row]);
  });
  return result;
}

}  // namespace

Frame ranked_rows(const Study& study, const Frame& table, const TopQuery& query) {
  return present(study, table.take(choose_rows(study, table, check_query(study, query))), false);
}

Frame top_table(const Study& given, const TopQuery& query, Progress& progress) {
  const Selection selection = check_query(given, query);
  const Study study = query.model.empty() ? given : given.ranked_by(read_forest(query.model));
  if (query.by == "link") return link_table(study, link_rows(study, query));
  const Depth depth = depth_for(selection);
  const bool is_narrowed = !query.antecedent.empty() || !query.consequent.empty();
  const auto answer = [&](const Frame& table) {
    Frame rows = present(study, table.take(choose_rows(study, table, selection)), is_narrowed);
    drop_inner_columns(rows);
    return rows;
  };
  if (is_narrowed) return answer(narrowed_table(study, query, depth, progress));
  return is_stored(depth) ? answer(study.episodes()) : answer(deeper_table(study, depth, progress));
}

}  // namespace portent
