#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/json.hpp"
#include "store/study.hpp"

namespace portent {

/// What an event must be about. An empty part asks nothing.
struct EventFilter {
  std::string entity;  ///< Its subject or its object.
  std::string type;    ///< A class that either is under.
  std::string verb;

  bool empty() const { return entity.empty() && type.empty() && verb.empty(); }
};

/// The words of a search, without case or accents. Throws if there are too many.
std::vector<std::string> search_words(std::string_view text);

/// Finds a study's frequent events by the words in their names, sentences and classes.
class EventIndex {
 public:
  explicit EventIndex(const Study& study);

  /// For each event, bit i tells whether `words[i]` begins one of its words, or is a form of one.
  std::vector<std::uint32_t> matches(const std::vector<std::string>& words) const;
  std::vector<bool> fits(const EventFilter& filter) const;

  /// The events that have all the words, the commonest first; those that have them only in a class come last.
  std::vector<EventId> events(std::string_view text, std::size_t count) const;
  /// The entities, classes and verbs that have all the words: objects with `kind`, `value` and `events`.
  Json filters(std::string_view text, std::size_t count) const;

 private:
  struct Facet {
    std::string_view kind;
    std::string_view value;
    std::string words;
    std::size_t events;
  };

  Study study_;
  std::vector<std::string> words_;  ///< Of each event: its own, a line break, and those of its classes.
  std::vector<Facet> facets_;       ///< The commonest first.
};

}  // namespace portent
