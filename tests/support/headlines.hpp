#pragma once

#include <string>
#include <vector>

#include "meaning/given_terms.hpp"
#include "meaning/statements.hpp"

namespace portent {

struct DatedPost {
  std::string_view text;
  int day = 0;
};

inline Draft draft_of(const Knowledge& knowledge, const std::vector<DatedPost>& posts) {
  std::vector<std::string_view> texts;
  std::vector<Seconds> times;
  for (const auto& [text, day] : posts) {
    texts.push_back(text);
    times.push_back(day * Seconds{86'400});
  }
  Progress progress;
  return draft_statements(knowledge, Readings(texts, progress), times, false, progress);
}

/// Each post's first tellable event; an empty one where it has none.
inline std::vector<Event> events_of(const std::vector<DatedPost>& posts, const Knowledge& knowledge = Knowledge()) {
  const Draft draft = draft_of(knowledge, posts);
  const Statements statements = link_statements(knowledge, draft, draft.sightings);
  std::vector<Event> events(posts.size());
  for (const Statement& row : statements.rows) {
    if (row.tellable && events[row.post].verb.empty()) events[row.post] = statements.vocabulary.event(row.triple);
  }
  return events;
}

inline Event event_of(std::string_view text, const Knowledge& knowledge = Knowledge()) {
  return events_of({{text}}, knowledge)[0];
}

/// What `subject|verb|object`, or a bare name, may mean.
inline std::vector<Event> meanings_of(std::string_view text, const Knowledge& knowledge = Knowledge()) {
  if (const auto written = split_event(text)) return interpretations(knowledge, *written);
  return {Event{.verb = std::string(text)}};
}

}  // namespace portent
