#include "query/moments.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>

#include <algorithm>

#include "happenings/matcher.hpp"
#include "query/counted_event.hpp"

namespace portent {
namespace {

/// How long a story is retold, with a name and without one.
constexpr Seconds kStoryLife = 14 * kDay;
constexpr Seconds kNamelessStoryLife = 3 * kDay;

/// A time at midnight is taken for a bare date.
Seconds clock_in_tick(const Clock& clock, Seconds length, Seconds time) {
  const Seconds wall = clock.zone().to_wall(time);
  const Seconds since_monday = wall + (length % kWeek == 0 ? 3 * kDay : 0);
  return wall % kDay == 0 ? Moment::kNoClock : since_monday - floor_div(since_monday, length) * length;
}

/// The names in a happening's lead, each once.
std::vector<const IndexedTerm*> names_in_lead(const PostIndex& index, std::span<const PostId> posts) {
  std::vector<const IndexedTerm*> names;
  if (posts.empty() || posts[0] >= index.size()) return names;
  for (const IndexedWord& word : index.words(posts[0])) {
    const IndexedTerm& term = index.terms()[word.term];
    if (is_named(term) && std::ranges::count(names, term.name, &IndexedTerm::name) == 0) names.push_back(&term);
  }
  return names;
}

}  // namespace

std::vector<TextId> names_with_part(const PostIndex& index, const Event& event, std::span<const PostId> posts,
                                    std::array<TermId, 2> participants, SameOne::Part part) {
  std::vector<TextId> found;
  if (part == SameOne::Part::Country) {
    for (const IndexedTerm* name : names_in_lead(index, posts)) {
      if (name->place != 0 && name->country != 0) found.push_back(name->country);
    }
    return found;
  }
  // The subject of "a mayor is arrested" is the event's object.
  const bool is_object = part == SameOne::Part::Object || event.subject.kind == TermKind::Absent;
  const IndexedTerm& own = index.terms()[participants[is_object]];
  if (is_named(own)) return {own.name};
  const TextId other = index.terms()[participants[!is_object]].name;
  for (const IndexedTerm* name : names_in_lead(index, posts)) {
    if (name->name != other && name->place == 0) found.push_back(name->name);
  }
  return found;
}

std::vector<Moment> moments_of(const Study& study, const CountedEvent& event, bool with_clocks) {
  const Clock& clock = study.clock();
  with_clocks &= clock.dated();
  std::vector<PostId> leads;
  for (const Instance& instance : event.instances) {
    if (with_clocks && event.descriptions.empty() && !instance.time && !instance.posts.empty())
      leads.push_back(instance.posts[0]);
  }
  std::ranges::sort(leads);
  leads.erase(std::ranges::unique(leads).begin(), leads.end());
  const std::vector<Post> posts = study.posts().fetch(leads);
  const Seconds length = parse_tick_length(clock.option()).amount;
  std::vector<Moment> moments;
  for (const std::uint32_t i : counted_order(event.instances)) {
    const Instance& instance = event.instances[i];
    std::optional<Seconds> time = instance.time;
    if (!time && !leads.empty() && !instance.posts.empty())
      time = posts[std::ranges::lower_bound(leads, instance.posts[0]) - leads.begin()].time;
    const bool has_clock = with_clocks && time && clock.tick(*time) == instance.tick;
    moments.push_back({instance.tick, has_clock ? clock_in_tick(clock, length, *time) : Moment::kNoClock, 0, i});
  }
  return moments;
}

std::vector<Moment> by_participant(const Study& study, const CountedEvent& event, std::span<const Moment> moments,
                                   SameOne::Part part, bool are_trials) {
  if (event.descriptions.empty())
    refuse_word(event.words, "the same",
                "Only events that are read in headlines tell who took part. Name the participant.");
  std::vector<Moment> named;
  for (Moment moment : moments) {
    const Instance& instance = event.instances[moment.happening];
    std::vector<TextId> names = names_with_part(study.matchers().index(), event.descriptions[0].event, instance.posts,
                                                instance.participants, part);
    if (are_trials) names.resize(1, Moment::kUnknown);
    for (const TextId name : names) moment.participant = name, named.push_back(moment);
  }
  return named;
}

std::size_t drop_retellings(const Study& study, const CountedEvent& event, std::int64_t reach,
                            std::vector<Moment>& moments) {
  if (event.descriptions.empty()) return 0;
  const PostIndex& index = study.matchers().index();
  const auto is_events_own = [&](const IndexedTerm* name) {
    const std::string_view text = index.text(name->name);
    return (name->place != 0 && name->place == study.matchers().home()) ||
           std::ranges::any_of(event.descriptions, [&](const Description& description) {
             return std::ranges::any_of(description.slots, [&](const EventSlot& slot) {
               return slot.term.name == text || absl::EqualsIgnoreCase(slot.lemma, text);
             });
           });
  };
  const std::int64_t life = std::max(reach, study.clock().ticks_in(kStoryLife));
  absl::flat_hash_map<TextId, Tick> last_named;
  std::vector<Moment> kept;
  for (const Moment& moment : moments) {
    const Instance& instance = event.instances[moment.happening];
    std::vector<const IndexedTerm*> names = names_in_lead(index, instance.posts);
    std::erase_if(names, is_events_own);
    bool is_retold = names.empty() && !instance.posts.empty() && !kept.empty() &&
                     moment.tick - kept.back().tick <= study.clock().ticks_in(kNamelessStoryLife);
    for (const IndexedTerm* name : names) {
      const auto [last, is_new] = last_named.try_emplace(name->name, moment.tick);
      is_retold |= !is_new && moment.tick - std::exchange(last->second, moment.tick) <= life;
    }
    if (!is_retold) kept.push_back(moment);
  }
  moments.swap(kept);
  return kept.size() - moments.size();
}

}  // namespace portent
