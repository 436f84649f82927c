#include "query/link_search.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <utility>

#include "chance/families.hpp"
#include "chance/lags.hpp"
#include "chance/precedences.hpp"
#include "chance/timing.hpp"
#include "chance/variants.hpp"
#include "ontology/sentence.hpp"
#include "query/same_one.hpp"
#include "rank/character.hpp"

namespace portent {
namespace {

constexpr std::array kLongerWindows{30 * kDay, 90 * kDay};
/// A window of more ticks than a quarter has hours is too slow to search.
constexpr std::int64_t kMostTicksInWindow = 2200;
/// With fewer occurrences, no record could stand out in these searches.
constexpr std::uint32_t kFewestOccurrences = 10;
constexpr std::size_t kMostEventsInLongerWindow = 1500;
/// An event that most windows hold can hardly be likelier after another.
constexpr double kHighestRate = 0.75;

LinkCandidate with_occurrences(const LinkWording& wording, std::span<const Tick> first, std::span<const Tick> second) {
  LinkCandidate candidate{wording};
  for (const Tick tick : first) {
    if (const std::int64_t lag = first_lag(tick, second, wording.reach))
      candidate.occurrences.emplace_back(tick, tick + lag);
  }
  return candidate;
}

/// Those that could show a link in this window: the most striking, where there are many.
std::vector<EventId> events_to_try(const Study& study, const Calendar& calendar) {
  const Corpus& corpus = study.corpus();
  std::vector<std::pair<float, EventId>> able;
  Profile profile(calendar);
  for (EventId event = 0, end = corpus.sequence.events_with(kFewestOccurrences); event < end; ++event) {
    const Track track = corpus.track(event);
    profile.assign(track.ticks);
    if (profile.rate() <= kHighestRate && calendar.trials(track.ticks).size() >= kFewestOccurrences)
      able.emplace_back(-character_of(study.knowledge(), *track.event).appeal(), event);
  }
  std::ranges::sort(able);
  able.resize(std::min(able.size(), kMostEventsInLongerWindow));
  std::vector<EventId> events(able.size());
  std::ranges::transform(able, events.begin(), &std::pair<float, EventId>::second);
  std::ranges::sort(events);
  return events;
}

void search_window(const Study& study, const Calendar& calendar, double searches, Progress& progress,
                   std::vector<LinkCandidate>& found) {
  const Corpus& corpus = study.corpus();
  const std::vector<EventId> events = events_to_try(study, calendar);
  if (events.size() < 2) return;
  Sequence sequence{corpus.sequence.ticks};
  for (const EventId event : events) {
    std::ranges::copy(corpus.sequence.places[event], std::back_inserter(sequence.places.values));
    sequence.places.close();
    sequence.names.push_back(corpus.sequence.names[event]);
  }
  const Search search =
      search_all(sequence, calendar, std::max(study.thresholds().min_sup, kFewestOccurrences), progress);
  const Judge judge(calendar, calibrate(search, sequence, calendar.reach()));
  Profile profile(calendar);
  for (const auto& [a, b, statistic] : search.findings) {
    if (judge.least_q(statistic) * searches > kSignificant) break;
    const std::span<const Tick> first = corpus.track(events[a]).ticks;
    profile.assign(corpus.track(events[b]).ticks);
    const Odds odds = judge.odds(first, profile);
    const double q_value = odds.q_value * searches;
    if (q_value > kSignificant) continue;
    found.push_back(with_occurrences({events[a], events[b], calendar.reach(), Sharing::Nothing, q_value,
                                      q_value / std::max(odds.p_value, odds.p_direction)},
                                     first, profile.ticks()));
  }
}

/// Each event's ticks, with a timeline for each name.
struct NamedTimelines {
  Lists<Tick> starts;
  Lists<Tick> ends;
};

NamedTimelines named_timelines(const Study& study, std::span<const Cast> casts, Sharing sharing) {
  absl::flat_hash_map<std::string_view, const Cast*> by_event;
  for (const Cast& cast : casts) by_event[cast.event] = &cast;
  NamedTimelines timelines;
  const auto close = [](Lists<Tick>& lists) {
    const auto own = std::ranges::subrange(lists.values.begin() + lists.starts.back(), lists.values.end());
    std::ranges::sort(own);
    lists.values.erase(std::ranges::unique(own).begin(), lists.values.end());
    lists.close();
  };
  const Sequence& sequence = study.corpus().sequence;
  for (EventId event = 0, end = sequence.events_with(kFewestOccurrences); event < end; ++event) {
    if (const auto cast = by_event.find(sequence.names[event]); cast != by_event.end()) {
      for (const auto& [name, tick, is_trial] :
           sharing == Sharing::Country ? cast->second->countries : cast->second->participants) {
        timelines.ends.values.push_back(own_tick(name, tick));
        if (is_trial) timelines.starts.values.push_back(own_tick(name, tick));
      }
    }
    close(timelines.starts), close(timelines.ends);
  }
  return timelines;
}

/// Whether "the same one" in the pair's sentence is read as it was searched for.
bool shares_subjects(const Study& study, const OrderedPair& pair) {
  const auto words = [&](EventId event) { return event_sentence(study.knowledge(), study.corpus().events[event]); };
  Spoken first = spoken_words(words(pair.antecedent));
  Spoken second = spoken_words(words(pair.consequent) + " (the same one)");
  const std::optional<SameOne> same = take_same_one(first, second);
  return same && same->in_first == SameOne::Part::Subject && same->in_second == SameOne::Part::Subject;
}

/// Pairs with their windows, by their two verbs.
using VerbFamilies =
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::pair<OrderedPair, std::int64_t>>>;

/// Tarone's rule: a pair whose bouts are too few to stand out, even if all had one order, need not be allowed for.
void drop_hopeless(VerbFamilies& families, double searches) {
  for (int bouts = kFewestOccurrences;
       std::ldexp(searches * static_cast<double>(families.size()), -bouts) > kSignificant; ++bouts) {
    for (auto& [verbs, members] : families) {
      std::erase_if(members, [&](const auto& member) {
        return std::cmp_less_equal(member.first.precedence.after + member.first.precedence.before, bouts);
      });
    }
    std::erase_if(families, [](const auto& family) { return family.second.empty(); });
  }
}

void search_shared(const Study& study, std::span<const Cast> casts, Sharing sharing,
                   std::span<const std::int64_t> reaches, double searches, std::vector<LinkCandidate>& found) {
  const auto [starts, ends] = named_timelines(study, casts, sharing);
  const std::vector<Event>& events = study.corpus().events;
  VerbFamilies families;
  for (const std::int64_t reach : reaches) {
    for (const OrderedPair& pair : all_precedences(starts, ends, reach, kFewestOccurrences)) {
      if (events[pair.antecedent].verb != events[pair.consequent].verb)
        families[{events[pair.antecedent].verb, events[pair.consequent].verb}].emplace_back(pair, reach);
    }
  }
  drop_hopeless(families, searches);
  Lists<double> p_values;
  absl::flat_hash_map<std::pair<std::uint32_t, std::uint32_t>, double> known;
  for (const auto& [verbs, members] : families) {
    for (const auto& [pair, reach] : members) {
      const auto [entry, is_new] = known.try_emplace({pair.precedence.after, pair.precedence.before});
      if (is_new) entry->second = pair.precedence.p_value();
      p_values.values.push_back(entry->second);
    }
    p_values.close();
  }
  const std::vector<double> q_values = family_q_values(p_values);
  const Tick origin = study.calendar().first();
  const auto plain = [&](Tick tick) { return origin + (tick - origin) % own_tick(1, 0); };
  std::size_t test = 0;
  for (const auto& [verbs, members] : families) {
    for (const auto& [pair, reach] : members) {
      const double q_value = q_values[test] * searches;
      const double allowance = q_value / p_values.values[test++];
      if (q_value > kSignificant || (sharing == Sharing::Participant && !shares_subjects(study, pair))) continue;
      found.push_back(with_occurrences({pair.antecedent, pair.consequent, reach, sharing, q_value, allowance},
                                       starts[pair.antecedent], ends[pair.consequent]));
      for (auto& [first, second] : found.back().occurrences) first = plain(first), second = plain(second);
    }
  }
}

}  // namespace

std::vector<LinkCandidate> own_window_links(const Study& study) {
  const Frame& table = study.episodes();
  const auto& q_values = table.get<Reals>("q_value");
  std::vector<LinkCandidate> found;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!(q_values[row] <= kSignificant)) continue;
    const auto a = static_cast<EventId>(table.get<Integers>("antecedent_id")[row]);
    const auto b = static_cast<EventId>(table.get<Integers>("consequent_id")[row]);
    found.push_back(with_occurrences({a, b, study.calendar().reach(), Sharing::Nothing, q_values[row]},
                                     study.corpus().track(a).ticks, study.corpus().track(b).ticks));
  }
  return found;
}

std::vector<LinkCandidate> further_links(const Study& study, std::span<const Cast> casts, Progress& progress) {
  std::vector<LinkCandidate> found;
  if (!study.calendar().long_enough()) return found;
  std::vector<std::int64_t> reaches{study.calendar().reach()};
  std::vector<Calendar> longer;
  for (const Seconds length : kLongerWindows) {
    const std::int64_t reach = study.clock().ticks_in(length);
    if (reach < 2 * reaches.front() || reach > kMostTicksInWindow) continue;
    if (Calendar calendar = study.calendar_for(reach); calendar.long_enough()) {
      longer.push_back(std::move(calendar));
      reaches.push_back(reach);
    }
  }
  const auto searches = static_cast<double>(longer.size() + (casts.empty() ? 0 : 2));
  for (const Calendar& calendar : longer) search_window(study, calendar, searches, progress, found);
  if (casts.empty()) return found;
  progress.begin("Following names");
  for (const Sharing sharing : {Sharing::Participant, Sharing::Country})
    search_shared(study, casts, sharing, reaches, searches, found);
  return found;
}

}  // namespace portent
