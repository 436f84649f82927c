#include "study/lookup.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <bitset>

#include "chance/moves.hpp"
#include "core/best.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

constexpr std::size_t kHints = 5;
constexpr std::uint32_t kTrigramBits = 14;

/// Calls `visit` with a hash of each three letters in a row. Words are padded, and letter case is ignored.
template <class Visit>
void for_each_trigram(std::string_view text, Visit visit) {
  std::uint32_t last = ' ';
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const unsigned char c = i == text.size() || text[i] == '|' ? ' ' : absl::ascii_tolower(text[i]);
    if (c == ' ' && (last & 0xff) == ' ') continue;
    last = (last << 8 | c) & 0xffffff;
    visit(last * 2654435761U >> (32 - kTrigramBits));
    if (c == ' ') last = ' ';
  }
}

/// A series comes before the entity that headlines mean by its name: with one called Dow, "dow|drops|" is its fall.
std::optional<Event> series_move(const Study& study, std::string_view text, const std::vector<Event>& readings) {
  for (const std::string& spec : study.options().series) {
    const std::string name = spec.substr(0, spec.find('='));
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

}  // namespace

std::vector<EventId> nearest_names(const Strings& names, std::string_view text, std::size_t count) {
  std::bitset<1 << kTrigramBits> wanted;
  for_each_trigram(text, [&](std::uint32_t trigram) { wanted[trigram] = true; });
  const auto size = static_cast<double>(wanted.count());
  Best<std::pair<double, EventId>, std::less<>> best(count);
  for (EventId event = 0; event < names.size(); ++event) {
    double shared = 0;
    double all = 0;
    for_each_trigram(names[event], [&](std::uint32_t trigram) {
      shared += wanted[trigram] ? 1 : 0;
      ++all;
    });
    if (shared > 0) best.add({-std::min(shared, size) / (3 * size + all), event});
  }
  std::vector<EventId> nearest;
  for (const auto& [distance, event] : std::move(best).sorted()) nearest.push_back(event);
  return nearest;
}

std::optional<History> find_event(const Study& study, std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  std::vector<Event> readings = event_readings(study.knowledge(), text);
  readings.push_back({.verb = std::string(text)});
  if (auto move = series_move(study, text, readings)) readings.insert(readings.begin(), std::move(*move));
  std::optional<History> history = study.mentions().first_known(study.knowledge(), readings);
  // One name may have had several classes in the archive; the corpus settled on one.
  if (history) history->event = study.frequent_event(event_name(history->event)).value_or(history->event);
  return history;
}

History look_up_event(const Study& study, std::string_view text) {
  if (auto history = find_event(study, text)) return std::move(*history);

  std::string message = "the study has no event " + excerpt(text) + ". Write one as subject|verb|object.";
  const Strings& names = study.event_names();
  const std::vector<EventId> hints = nearest_names(names, text, kHints);
  if (!hints.empty()) message += " The nearest are:";
  for (const EventId hint : hints) message += "\n  " + printable(names[hint]);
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
        covers(study.knowledge(), history.event, corpus.events[event]))
      twin = event;
  }
  return twin;
}

}  // namespace portent
