#include "query/changes.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "ontology/sentence.hpp"
#include "query/counting.hpp"
#include "query/row_verdicts.hpp"
#include "query/words.hpp"

namespace portent {
namespace {

constexpr std::size_t kHappeningsTold = 10;
/// Each is counted again to find its post, and many turn out to be one happening.
constexpr std::size_t kOccurrencesTried = 24;

struct NewOccurrence {
  EventId event;
  Tick tick;
  float weight;
  std::size_t commonness;
};

/// The most notable first.
std::vector<NewOccurrence> new_occurrences(const Study& earlier, const Study& now, Tick since) {
  const Corpus& before = earlier.corpus();
  const Corpus& corpus = now.corpus();
  absl::flat_hash_map<std::string_view, std::span<const Tick>> known;
  for (EventId event = 0; event < before.events.size(); ++event)
    known[before.sequence.names[event]] = before.track(event).ticks;
  std::vector<NewOccurrence> found;
  for (EventId event = 0; event < corpus.events.size(); ++event) {
    const Track track = corpus.track(event);
    const auto old = known.find(corpus.sequence.names[event]);
    for (std::size_t i = std::ranges::lower_bound(track.ticks, since) - track.ticks.begin(); i < track.ticks.size();
         ++i) {
      // An event that has only now become frequent had its earlier happenings before.
      if (old == known.end() ? track.ticks[i] > earlier.calendar().last()
                             : !std::ranges::binary_search(old->second, track.ticks[i]))
        found.push_back({event, track.ticks[i], track.weights[i], track.ticks.size()});
    }
  }
  std::ranges::stable_sort(found, {}, [](const NewOccurrence& one) {
    // A broad event adds up the weights of many happenings.
    return -one.weight / std::sqrt(static_cast<double>(one.commonness));
  });
  return found;
}

std::vector<NewHappening> leading_happenings(const Study& study, std::span<const NewOccurrence> occurrences) {
  std::vector<NewHappening> told;
  absl::flat_hash_set<PostId> used;
  for (const NewOccurrence& occurrence : occurrences.first(std::min(occurrences.size(), kOccurrencesTried))) {
    const Event& event = study.corpus().events[occurrence.event];
    const History history = count_event(study, describe(study.knowledge(), event)).value_or(History());
    const std::size_t place = std::ranges::find(history.ticks, occurrence.tick) - history.ticks.begin();
    if (place == history.ticks.size() || history.posts[place].empty()) continue;
    const std::span<const PostId> posts = history.posts[place];
    const bool is_told = used.contains(posts[0]);
    used.insert(posts.begin(), posts.end());
    if (is_told) continue;
    Post lead = std::move(study.posts().fetch(posts.first(1))[0]);
    told.push_back({study.clock().label(occurrence.tick), event_sentence(study.knowledge(), event),
                    std::move(lead.text), std::move(lead.link)});
    if (told.size() == kHappeningsTold) break;
  }
  std::ranges::stable_sort(told, {}, &NewHappening::time);
  return told;
}

/// A study's stored episodes, by the names of their events.
class EpisodesByName {
 public:
  using Pair = std::pair<std::string_view, std::string_view>;

  explicit EpisodesByName(const Study& study) : study_(study), table_(study.episodes()) {
    const auto& antecedents = table_.get<Strings>("antecedent");
    const auto& consequents = table_.get<Strings>("consequent");
    for (std::size_t row = 0; row < table_.rows(); ++row) rows_[Pair(antecedents[row], consequents[row])] = row;
  }

  bool has(Pair pair) const { return rows_.contains(pair); }
  double q_value(Pair pair) const { return has(pair) ? table_.get<Reals>("q_value")[rows_.at(pair)] : double{NAN}; }

  /// Those that beat luck here and not in `other`, the strongest first.
  std::vector<Pair> links_not_in(const EpisodesByName& other) const {
    std::vector<Pair> links;
    for (const auto& [pair, row] : rows_) {
      if (q_value(pair) <= kSignificant && !(other.q_value(pair) <= kSignificant)) links.push_back(pair);
    }
    std::ranges::sort(links, {}, [&](Pair pair) { return std::pair(q_value(pair), pair); });
    return links;
  }

  std::string_view verdict(Pair pair) const {
    return row_verdicts(study_, std::array{judged_row(table_, rows_.at(pair), q_value(pair))})[0];
  }

  std::string sentence(Pair pair) const {
    const std::size_t row = rows_.at(pair);
    return episode_sentence(table_.get<Strings>("antecedent_words")[row], table_.get<Strings>("consequent_words")[row],
                            "within " + study_.clock().duration(study_.thresholds().reach()),
                            table_.get<Integers>("hits")[row], table_.get<Integers>("trials")[row]);
  }

 private:
  const Study& study_;
  const Frame& table_;
  absl::flat_hash_map<Pair, std::size_t> rows_;
};

}  // namespace

StudyChanges changes_between(const Study& earlier, const Study& now, Tick since) {
  const std::vector<NewOccurrence> occurrences = new_occurrences(earlier, now, since);
  StudyChanges changes{occurrences.size(), leading_happenings(now, occurrences)};
  const EpisodesByName before(earlier);
  const EpisodesByName after(now);
  const auto moved = [&](EpisodesByName::Pair pair) {
    // Whatever beats luck is stored, so an episode that is not stored does not.
    return MovedEpisode{std::string(pair.first),
                        std::string(pair.second),
                        (after.has(pair) ? after : before).sentence(pair),
                        before.has(pair) ? before.verdict(pair) : "",
                        after.has(pair) ? after.verdict(pair) : "luck",
                        after.q_value(pair)};
  };
  std::ranges::transform(after.links_not_in(before), std::back_inserter(changes.new_links), moved);
  std::ranges::transform(before.links_not_in(after), std::back_inserter(changes.lost_links), moved);
  return changes;
}

}  // namespace portent
