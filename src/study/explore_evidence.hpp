#pragma once

#include <string_view>

#include "study/study.hpp"

namespace portent {

/// How much of an episode's evidence to read. That of two common events is spread through all the study's posts.
struct Excerpt {
  std::size_t occurrences;
  std::size_t misses;
  std::size_t posts;  ///< For one event at one tick.
};

/// Leaves only the first occurrences in what explain() gave, and posts for only the first misses.
void cut_to(Excerpt excerpt, Json& explanation);

/// An explanation so cut, for which no other posts were read. That costs a second look-up of each event.
Json explain_briefly(const Study& study, std::string_view antecedent, std::string_view consequent, Excerpt excerpt);

/// All the occurrences and misses of an episode, with a row for each and its leading headlines.
Frame evidence_table(const Study& study, std::string_view antecedent, std::string_view consequent);

/// The leading post of each of an event's heaviest occurrences, in time order.
Json leading_posts(const Study& study, const History& history);

}  // namespace portent
