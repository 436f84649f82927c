#include "study/explore_search.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

#include "core/text.hpp"
#include "rank/variety.hpp"
#include "study/words.hpp"

namespace portent {
namespace {

constexpr std::size_t kEnoughStored = 300;
constexpr std::size_t kEventsMinedAnew = 8;
constexpr ShortlistSize kMinedAnew{.promising = 300, .commonest = 50};

class Matcher {
 public:
  Matcher(const EventIndex& index, const ListQuery& query)
      : words_(search_words(query.words)), matches_(index.matches(words_)), fits_(index.fits(query.filter)) {}

  bool operator()(std::size_t a, std::size_t b) const {
    return (fits_[a] || fits_[b]) && (matches_[a] | matches_[b]) == (1U << words_.size()) - 1;
  }

  std::vector<std::size_t> rows(const Frame& table) const {
    const auto& antecedents = table.get<Integers>("antecedent_id");
    const auto& consequents = table.get<Integers>("consequent_id");
    std::vector<std::size_t> found;
    for (std::size_t row = 0; row < antecedents.size(); ++row) {
      if ((*this)(antecedents[row], consequents[row])) found.push_back(row);
    }
    return found;
  }

 private:
  std::vector<std::string> words_;
  std::vector<std::uint32_t> matches_;
  std::vector<bool> fits_;
};

Frame fitting_episodes(const Study& study, const Matcher& fits) {
  Frame stored = study.episodes().take(fits.rows(study.episodes()));
  if (stored.rows() >= kEnoughStored) return stored;
  std::vector<EventId> all(study.corpus().events.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<EventId> chosen;
  for (const EventId event : all) {
    if (chosen.size() < kEventsMinedAnew && fits(event, event)) chosen.push_back(event);
  }
  if (chosen.empty()) return stored;

  const auto among = [&](std::span<const EventId> antecedents, std::span<const EventId> consequents) {
    return shortlist_among(study.knowledge(), study.corpus(), study.calendar(), study.thresholds(), kMinedAnew,
                           antecedents, consequents);
  };
  Shortlist shortlist = among(chosen, all);
  shortlist.add(among(all, chosen), kMinedAnew);
  for (std::size_t row = 0; row < stored.rows(); ++row) {
    shortlist.commonest.push_back({.episode = {static_cast<EventId>(stored.get<Integers>("antecedent_id")[row]),
                                               static_cast<EventId>(stored.get<Integers>("consequent_id")[row])}});
  }
  Progress progress;
  return episode_table(study, study.judge(), shortlist, {}, {kMinedAnew, 0, -1}, progress);
}

std::vector<std::size_t> ordered_rows(const Frame& table, const TopQuery& query) {
  if (query.by != "sensation" && query.by != "significance" && query.by != "support")
    throw UsageError("the order " + excerpt(query.by) + " is unknown. Choose sensation, significance or support.");
  const auto& scores = table.get<Reals>("score");
  const auto& supports = table.get<Integers>("support");
  const auto& q_values = table.get<Reals>("q_value");
  const auto& statistics = table.get<Reals>("statistic");
  const auto& follow_ups = table.get<Integers>("follow_up");
  std::vector<std::size_t> rows;
  std::vector<std::pair<double, double>> keys;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    keys.push_back(query.by == "sensation"                              ? std::pair(-scores[row], 0.0)
                   : query.by == "support" || std::isnan(q_values[row]) ? std::pair(-1.0 * supports[row], 0.0)
                                                                        : std::pair(q_values[row], -statistics[row]));
    if ((!query.max_q || q_values[row] <= *query.max_q) && !(query.hide_follow_ups && follow_ups[row] != 0))
      rows.push_back(row);
  }
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return keys[row]; });
  const auto limit = static_cast<std::size_t>(query.limit.value());
  if (query.by == "sensation") {
    const auto& firsts = table.get<Strings>("antecedent_lineage");
    const auto& seconds = table.get<Strings>("consequent_lineage");
    return vary(rows, [&](std::size_t row) { return Lineages{firsts[row], seconds[row]}; }, limit);
  }
  rows.resize(std::min(rows.size(), limit));
  return rows;
}

}  // namespace

Frame search_table(const Study& study, const EventIndex& index, const ListQuery& query) {
  const Frame fitting = query.is_search() ? fitting_episodes(study, Matcher(index, query)) : Frame();
  const Frame& table = query.is_search() ? fitting : study.episodes();
  Frame found = table.take(ordered_rows(table, query.top));
  const auto rows = std::views::iota(std::size_t{0}, found.rows());
  found.add<Integers>("rank", rows, [](std::size_t row) { return row + 1; });
  found.add<Strings>("verdict", found.get<Reals>("q_value"), short_verdict);
  found.add<Strings>("sentence", rows, [&](std::size_t row) {
    const auto number = [&](const char* column) { return found.get<Integers>(column)[row]; };
    return episode_sentence(found.get<Strings>("antecedent_words")[row], found.get<Strings>("consequent_words")[row],
                            study.clock(), number("hits") > 0 ? number("longest_lag") : study.thresholds().reach(),
                            number("hits"), number("trials"));
  });
  return found;
}

}  // namespace portent
