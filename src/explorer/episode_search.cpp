#include "explorer/episode_search.hpp"

#include <numeric>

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

}  // namespace

Frame search_table(const Study& study, const EventIndex& index, const ListQuery& query) {
  return query.is_search() ? ranked_rows(study, fitting_episodes(study, Matcher(index, query)), query.top)
                           : ranked_rows(study, study.episodes(), query.top);
}

std::vector<LinkRow> search_links(const Study& study, const EventIndex& index, const ListQuery& query) {
  return link_rows(study, query.top, Matcher(index, query));
}

}  // namespace portent
