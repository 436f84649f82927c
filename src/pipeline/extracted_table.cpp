#include "pipeline/extracted_table.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace portent {

std::optional<Records> posts_of_table(const Records& table) {
  const auto is_extracted = [&](EventId event) { return table.events[event].place != GivenEvent::Place::Unknown; };
  if (table.size() == 0 || !std::ranges::all_of(table.event, is_extracted)) return std::nullopt;
  Records posts = table;
  posts.filter([&](std::size_t row) { return table.events[table.event[row]].place == GivenEvent::Place::First; });
  posts.are_events = false;
  return posts;
}

bool is_as_extracted(const Records& table, const Extraction& extraction) {
  // A name is linked by what the whole archive says, so a part of the archive may link it otherwise.
  const bool has_all_names = table.outside_period == 0 && extraction.intake().skipped() == 0;
  const Vocabulary& words = extraction.statements.vocabulary;
  const auto is_same = [](std::string_view cell, const std::string& word) {
    return cell == word || cell == usual_spelling(word);
  };
  std::size_t row = 0;
  const auto next_counted = [&] {
    while (row < table.size() && table.events[table.event[row]].standing != GivenEvent::Standing::Counts) ++row;
    return row < table.size() ? &table.events[table.event[row++]] : nullptr;
  };
  for (const auto& [post, triple, mode, tellable] : extraction.statements.rows) {
    if (mode != Mode::Happened || !tellable) continue;
    const GivenEvent* given = next_counted();
    if (given == nullptr || !is_same(given->verb, words.verbs[triple.verb])) return false;
    if (has_all_names && !(is_same(given->subject, words.terms[triple.subject].name) &&
                           is_same(given->object, words.terms[triple.object].name)))
      return false;
  }
  return next_counted() == nullptr;
}

void keep_counted_rows(Records& table) {
  const auto standing = [&](EventId event) { return table.events[event].standing; };
  table.not_happened += std::ranges::count(table.event, GivenEvent::Standing::NotHappened, standing);
  table.not_tellable += std::ranges::count(table.event, GivenEvent::Standing::NotTellable, standing);
  const std::vector<EventId> events = table.event;
  table.filter([&](std::size_t row) { return standing(events[row]) == GivenEvent::Standing::Counts; });
}

}  // namespace portent
