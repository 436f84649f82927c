#include "pipeline/recount.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include "core/parallel.hpp"
#include "ontology/sentence.hpp"
#include "query/counting.hpp"

namespace portent {
namespace {

/// False for "the FDA recalls something", and for "an actor wins an award" as a noun beside the same as a class.
std::vector<bool> find_sayable(const Knowledge& knowledge, const std::vector<Event>& events) {
  const auto breadth = [&](std::size_t i) {
    return std::pair((events[i].subject.kind == TermKind::Class) + (events[i].object.kind == TermKind::Class),
                     event_name(events[i]));
  };
  absl::flat_hash_map<std::string, std::size_t> by_words;
  for (std::size_t i = 0; i < events.size(); ++i) {
    std::string words = absl::AsciiStrToLower(event_sentence(knowledge, events[i]));
    if (events[i].object.kind == TermKind::Absent && words.ends_with(" something")) continue;
    std::size_t& holder = by_words.try_emplace(std::move(words), i).first->second;
    if (holder != i && breadth(i) > breadth(holder)) holder = i;
  }
  std::vector<bool> sayable(events.size());
  for (const auto& [words, event] : by_words) sayable[event] = true;
  return sayable;
}

}  // namespace

Corpus recount(const Matchers& archive, const Clock& clock, const Options& options, Generalised found,
               std::vector<Cast>& casts, Progress& progress) {
  const std::vector<Event>& events = found.events;
  const std::vector<bool> sayable = find_sayable(archive.knowledge(), events);
  std::vector<char> is_move(events.size());
  std::vector<History> histories(events.size());
  casts.resize(events.size());
  progress.begin("Counting happenings", events.size());
  parallel_each(events.size(), [&](std::size_t i) {
    progress.advance(1);
    is_move[i] = is_counted_as_given(options.series, events[i]);
    if (is_move[i] || !sayable[i]) return;
    const Description description = describe(archive.knowledge(), events[i]);
    const std::vector<Happening> happenings = find_happenings(archive, description, clock.zone(), Care::Quick);
    casts[i] = cast_of(archive.index(), clock, description.event, happenings);
    histories[i] = history_of(archive, clock, {}, happenings);
    histories[i].posts = {};
  });

  Generalised counted;
  std::vector<float> certainties;
  for (std::size_t i = 0; i < found.occurrences.size(); ++i) {
    if (!is_move[found.occurrences[i].event]) continue;
    counted.occurrences.push_back(found.occurrences[i]);
    counted.marks.push_back(found.marks[i]);
  }
  for (EventId event = 0; event < events.size(); ++event) {
    const History& history = histories[event];
    for (std::size_t i = 0; i < history.ticks.size(); ++i)
      counted.occurrences.push_back({history.ticks[i], event, history.weights[i]});
    certainties.push_back(history.certainty);
    counted.marks.insert(counted.marks.end(), history.marks.begin(), history.marks.end());
  }
  counted.events = std::move(found.events);
  return build_corpus(std::move(counted), options.thresholds().min_sup, certainties);
}

}  // namespace portent
