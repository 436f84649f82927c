#include "query/lookup.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>

#include "chance/moves.hpp"
#include "core/interner.hpp"
#include "core/text.hpp"
#include "rank/lineage.hpp"
#include "query/own_words.hpp"
#include "store/series_option.hpp"
#include "query/spelling.hpp"

namespace portent {
namespace {

constexpr std::size_t kHints = 5;

/// A series comes before the entity that headlines mean by its name: with one called Dow, "dow|drops|" is its fall.
std::optional<Event> series_move(const Study& study, std::string_view text, const std::vector<Event>& readings) {
  for (const std::string& spec : study.options().series) {
    const std::string name = split_series(spec).first;
    if (!absl::StartsWithIgnoreCase(text, name + "|")) continue;
    const std::string_view written = text.substr(name.size() + 1);
    auto verb = std::ranges::find_if(kMoveVerbs,
                                     [&](std::string_view move) { return absl::StartsWithIgnoreCase(written, move); });
    for (const Event& reading : readings) {
      if (verb == kMoveVerbs.end()) verb = std::ranges::find(kMoveVerbs, reading.verb);
    }
    if (verb != kMoveVerbs.end()) return Event{{name, TermKind::Name}, std::string(*verb)};
  }
  return std::nullopt;
}

std::optional<History> find_written(const Study& study, std::string_view text) {
  std::vector<Event> readings = event_readings(study.knowledge(), text);
  readings.push_back({.verb = std::string(text)});
  if (auto move = series_move(study, text, readings)) readings.insert(readings.begin(), std::move(*move));
  std::optional<History> history = study.mentions().first_known(study.knowledge(), readings);
  // One name may have had several classes in the archive; the corpus settled on one.
  if (history) history->event = study.frequent_event(event_name(history->event)).value_or(history->event);
  return history;
}

}  // namespace

std::optional<History> find_event(const Study& study, std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (auto history = find_written(study, text); history || absl::StrContains(text, '|')) return history;
  for (const std::string& form : written_forms(study, text)) {
    if (auto history = find_written(study, form)) return history;
  }
  return std::nullopt;
}

std::vector<History> mended_events(const Study& study, std::string_view text) {
  std::vector<History> found;
  for (const std::string& mended : respellings(text, {&study.event_sentences(), &study.event_names()})) {
    if (auto history = find_event(study, mended)) found.push_back(std::move(*history));
  }
  return found;
}

std::vector<EventId> nearest_events(const Study& study, std::string_view text, std::size_t count) {
  const std::vector<std::string> mended = respellings(text, {&study.event_sentences(), &study.event_names()});
  return nearest_names(study.event_names(), mended.empty() ? text : mended.back(), count);
}

History look_up_event(const Study& study, std::string_view text) {
  if (auto history = find_event(study, text)) return std::move(*history);

  std::string message = "the study has no event " + excerpt(text) + ".";
  Interner hints;
  for (const History& history : mended_events(study, text)) hints.id(event_name(history.event));
  if (hints.names().size() == 0) {
    message += " Write one like a short headline, or as subject|verb|object. Talk and plans are not events.";
  }
  for (const EventId event : nearest_events(study, text, kHints)) hints.id(study.event_names()[event]);
  if (hints.names().size() > 0) message += " The nearest are:";
  for (std::size_t i = 0; i < std::min(kHints, hints.names().size()); ++i)
    message += "\n  " + printable(hints.names()[i]);
  throw Error(message);
}

std::optional<EventId> corpus_id(const Study& study, const History& history) {
  const Corpus& corpus = study.corpus();
  const auto support = static_cast<std::uint32_t>(history.ticks.size());
  const std::string name = event_name(history.event);
  std::optional<EventId> twin;
  for (EventId event = corpus.sequence.events_with(support + 1), end = corpus.sequence.events_with(support);
       event < end; ++event) {
    if (corpus.sequence.names[event] == name) return event;
    if (std::ranges::equal(corpus.track(event).ticks, history.ticks) &&
        Kinship(lineage(study.knowledge(), history.event))
            .is_kin(Kinship(lineage(study.knowledge(), corpus.events[event]))))
      twin = event;
  }
  return twin;
}

}  // namespace portent
