#include "query/lookup.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>

#include "chance/moves.hpp"
#include "core/interner.hpp"
#include "core/text.hpp"
#include "extract/clean.hpp"
#include "files/bytes.hpp"
#include "happenings/plain_words.hpp"
#include "meaning/given_terms.hpp"
#include "meaning/statements.hpp"
#include "query/counting.hpp"
#include "query/event_words.hpp"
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

/// The first of these that a post states, as the study has it; failing that, the likeliest reading of a headline.
std::optional<Event> settle(const Study& study, const std::vector<Event>& meanings, std::optional<Event> fallback) {
  // One name may have had several classes in the archive; the corpus settled on one.
  if (auto frequent = study.frequent_event(event_name(meanings.front()))) return frequent;
  const std::optional<History> stated = study.mentions().first_known(study.knowledge(), meanings);
  if (stated) return study.frequent_event(event_name(stated->event)).value_or(stated->event);
  return fallback;
}

std::optional<Description> describe_settled(const Study& study, const std::optional<Event>& event) {
  return event ? std::optional(describe(study.knowledge(), *event)) : std::nullopt;
}

std::optional<EventId> event_with_sentence(const Study& study, std::string_view text) {
  const Strings& sentences = study.event_sentences();
  for (EventId event = 0; event < sentences.size(); ++event) {
    if (absl::EqualsIgnoreCase(sentences[event], text)) return event;
  }
  return std::nullopt;
}

/// An event that a table gave by this very name.
std::optional<Event> given_event(const Study& study, std::string_view name) {
  return settle(study, {{.verb = std::string(name)}}, std::nullopt);
}

/// "The Dow falls", where a series is called Dow.
std::optional<Event> spoken_move(const Study& study, std::string_view words) {
  for (const std::string& spec : study.options().series) {
    const std::string name = split_series(spec).first;
    const std::size_t verb = words.rfind(' ');
    if (verb == std::string_view::npos ||
        !absl::EndsWithIgnoreCase(absl::StrCat(" ", words.substr(0, verb)), " " + name))
      continue;
    const WrittenEvent written{name, std::string(words.substr(verb + 1)), ""};
    if (auto move = series_move(study, written, interpretations(study.knowledge(), written))) return move;
  }
  return std::nullopt;
}

/// Whether a second reading of an event's parts has dropped one, or put them the other way round.
bool changes_roles(const Event& read, const Event& meaning) {
  const auto is_absent = [](const Term& term) { return term.kind == TermKind::Absent; };
  return is_absent(read.subject) != is_absent(meaning.subject) || is_absent(read.object) != is_absent(meaning.object) ||
         (read.subject.name != read.object.name && read.subject.name == meaning.object.name);
}

}  // namespace

std::optional<Description> describe_event(const Study& study, std::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const Event bare_name{.verb = std::string(text)};
  if (const std::optional<WrittenEvent> written = split_event(text)) {
    std::vector<Event> meanings;
    add_meanings(study, *written, meanings);
    // The literal reading comes before that of a headline.
    const Event likeliest = meanings[std::min<std::size_t>(1, meanings.size() - 1)];
    meanings.push_back(bare_name);
    return describe_settled(study, settle(study, meanings, likeliest));
  }
  if (const auto given = given_event(study, text)) return describe_settled(study, given);
  if (const auto event = event_with_sentence(study, text)) return describe_settled(study, study.frequent_event(*event));
  if (const auto move = spoken_move(study, text)) return describe_settled(study, move);
  std::optional<Description> read = describe_words(study.knowledge(), text);
  if (!read || read->says_more()) return read;
  const Event& event = read->event;
  std::vector<Event> meanings;
  add_meanings(study, {event.subject.name, event.verb, event.object.name}, meanings);
  std::erase_if(meanings, [&](const Event& meaning) { return changes_roles(event, meaning); });
  return describe_settled(study, meanings.empty() ? event : settle(study, meanings, event));
}

bool is_stored_event(const Study& study, std::string_view text) {
  return !absl::StrContains(text, '|') && (given_event(study, text) || event_with_sentence(study, text));
}

std::optional<History> find_event(const Study& study, std::string_view text) {
  try {
    const std::optional<Description> description = describe_event(study, text);
    if (!description || (description->says_more() && !study.posts().has_all())) return std::nullopt;
    return count_event(study, *description);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

Suggestions suggest_events(const Study& study, std::string_view text, std::size_t count) {
  const std::vector<std::string> spellings = respellings(text, {&study.event_sentences(), &study.event_names()});
  Suggestions suggestions{.nearest =
                              nearest_names(study.event_names(), spellings.empty() ? text : spellings.back(), count)};
  for (const std::string& spelling : spellings) {
    // Each guess may take a close reading, so those with a slip left in them must be events of the run.
    if (spelling != spellings.back() && !is_stored_event(study, spelling) && !study.frequent_event(spelling)) continue;
    if (auto history = find_event(study, spelling)) suggestions.mended.push_back(std::move(*history));
  }
  return suggestions;
}

History look_up_event(const Study& study, std::string_view text) {
  const EventTerms terms = is_stored_event(study, text) ? EventTerms{{std::string(text)}} : event_terms(text);
  if (terms.any.size() > 1 || !terms.except.empty())
    throw UsageError(excerpt(text) +
                     " is more than one event of the study. Name one, or test it with portent explain.");
  if (const std::optional<Description> description = describe_event(study, terms.any[0])) {
    if (auto history = count_event(study, *description)) return std::move(*history);
  }
  refuse_unknown_event(study, text);
}

void refuse_unknown_event(const Study& study, std::string_view text) {
  std::string message = "the study has no event " + excerpt(text) + ": no headline reports this.";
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
