#pragma once

#include "ontology/event.hpp"

namespace portent {

/// Whether two events are, by their words, one thing told twice or two rounds of one contest.
bool are_one_story(const Knowledge& knowledge, const Event& a, const Event& b);

/// Whether an episode is real at best because a story goes on. `same_story` is the share of its `occurrences` whose
/// two headlines share a name or most words.
bool is_follow_up(const Knowledge& knowledge, const Event& a, const Event& b, double same_story,
                  std::size_t occurrences);

}  // namespace portent
