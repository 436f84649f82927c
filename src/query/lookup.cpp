#include "query/lookup.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>

#include "chance/moves.hpp"
#include "core/interner.hpp"
#include "core/text.hpp"
#include "extract/clean.hpp"
#include "files/bytes.hpp"
#include "meaning/given_terms.hpp"
#include "meaning/statements.hpp"
#include "query/claim.hpp"
#include "query/spelling.hpp"
#include "rank/lineage.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

constexpr std::size_t kHints = 5;

/// A series comes before the entity that headlines mean by its name: with one called Dow, "dow|drops|" is its fall.
std::optional<Event> series_move(const Study& study, const WrittenEvent& written, const std::vector<Event>& meanings) {
  for (const std::string& spec : study.options().series) {
    const std::string name = split_series(spec).first;
    if (!absl::EqualsIgnoreCase(written.subject, name)) continue;
    auto verb = std::ranges::find_if(
        kMoveVerbs, [&](std::string_view move) { return absl::StartsWithIgnoreCase(written.verb, move); });
    for (const Event& meaning : meanings) {
      if (verb == kMoveVerbs.end()) verb = std::ranges::find(kMoveVerbs, meaning.verb);
    }
    if (verb != kMoveVerbs.end()) return Event{{name, TermKind::Name}, std::string(*verb)};
  }
  return std::nullopt;
}

/// Appends the events that these parts may mean, the likeliest first.
void add_meanings(const Study& study, const WrittenEvent& written, std::vector<Event>& events) {
  std::vector<Event> meanings = interpretations(study.knowledge(), written);
  if (auto move = series_move(study, written, meanings)) events.push_back(std::move(*move));
  std::ranges::move(meanings, std::back_inserter(events));
}

/// In a claim, "a soccer player" is any of that class, and not only one whom a headline calls so.
std::string as_any(const Knowledge& knowledge, const Term& term) {
  std::string joined;
  for (const std::string_view word : absl::StrSplit(term.name, ' ', absl::SkipEmpty()))
    joined.append(1, absl::ascii_toupper(word[0])).append(word.substr(1));
  return term.kind == TermKind::Noun && knowledge.find_class(joined) ? joined : term.name;
}

/// What "a politician resigns" may mean when it is read as a headline.
std::vector<Event> headline_meanings(const Study& study, std::string_view words) {
  if (words.size() > kMaxBytesRead || !is_utf8(words)) return {};
  const Knowledge& knowledge = study.knowledge();
  Progress progress;
  const std::string headline = as_headline(words);
  const std::array<std::string_view, 1> texts{headline};
  const Draft draft = draft_statements(knowledge, Readings(texts, progress), std::array{Seconds{0}}, true, progress);
  const Statements read = link_statements(knowledge, draft, draft.sightings);
  if (read.rows.empty() || read.rows[0].mode == Mode::Denied) return {};

  std::vector<Event> events;
  for (const std::string& spec : study.options().series) {
    const std::string name = split_series(spec).first;
    if (absl::EndsWithIgnoreCase(" " + read.wordings[0].subject, " " + name))
      add_meanings(study, {name, read.wordings[0].verb, ""}, events);
  }
  const auto [subject, verb, object] = read.vocabulary.event(read.rows[0].triple);
  const WrittenEvent widest{as_any(knowledge, subject), verb, as_any(knowledge, object)};
  add_meanings(study, widest, events);
  if (widest.subject != subject.name || widest.object != object.name)
    add_meanings(study, {subject.name, verb, object.name}, events);
  return events;
}

std::optional<History> first_that_occurs(const Study& study, const std::vector<Event>& events) {
  std::optional<History> history = study.mentions().first_known(study.knowledge(), events);
  // One name may have had several classes in the archive; the corpus settled on one.
  if (history) history->event = study.frequent_event(event_name(history->event)).value_or(history->event);
  return history;
}

}  // namespace

std::optional<History> find_event(const Study& study, std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const std::optional<WrittenEvent> written = split_event(text);
  std::vector<Event> events;
  if (written) add_meanings(study, *written, events);
  events.push_back({.verb = std::string(text)});
  if (auto history = first_that_occurs(study, events); history || written) return history;

  const Strings& sentences = study.event_sentences();
  for (EventId event = 0; event < sentences.size(); ++event) {
    if (absl::EqualsIgnoreCase(sentences[event], text)) return first_that_occurs(study, {study.frequent_event(event)});
  }
  return first_that_occurs(study, headline_meanings(study, text));
}

Suggestions suggest_events(const Study& study, std::string_view text, std::size_t count) {
  const std::vector<std::string> spellings = respellings(text, {&study.event_sentences(), &study.event_names()});
  Suggestions suggestions{.nearest =
                              nearest_names(study.event_names(), spellings.empty() ? text : spellings.back(), count)};
  for (const std::string& spelling : spellings) {
    if (auto history = find_event(study, spelling)) suggestions.mended.push_back(std::move(*history));
  }
  return suggestions;
}

History look_up_event(const Study& study, std::string_view text) {
  if (auto history = find_event(study, text)) return std::move(*history);

  std::string message = "the study has no event " + excerpt(text) + ".";
  const Suggestions suggestions = suggest_events(study, text, kHints);
  Interner hints;
  for (const History& history : suggestions.mended) hints.id(event_name(history.event));
  if (hints.names().size() == 0) {
    message += " Write one like a short headline, or as subject|verb|object. Talk and plans are not events.";
  }
  for (const EventId event : suggestions.nearest) hints.id(study.event_names()[event]);
  if (hints.names().size() > 0) message += " The nearest are:";
  for (std::size_t i = 0; i < std::min(kHints, hints.names().size()); ++i)
    message += "\n  " + printable(hints.names()[i]);
  throw Error(message);
}

std::optional<EventId> corpus_id(const Study& study, const History& history) {
  const Corpus& corpus = study.corpus();
  const auto support = static_cast<std::uint32_t>(history.ticks.size());
  const std::string name = event_name(history.event);
  const std::string descent = lineage(study.knowledge(), history.event);
  const Kinship kinship(descent);
  std::optional<EventId> twin;
  for (EventId event = corpus.sequence.events_with(support + 1), end = corpus.sequence.events_with(support);
       event < end; ++event) {
    if (corpus.sequence.names[event] == name) return event;
    if (std::ranges::equal(corpus.track(event).ticks, history.ticks) &&
        kinship.is_kin(Kinship(lineage(study.knowledge(), corpus.events[event]))))
      twin = event;
  }
  return twin;
}

}  // namespace portent
