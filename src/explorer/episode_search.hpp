#pragma once

#include "explorer/event_index.hpp"
#include "query/link_table.hpp"
#include "query/top.hpp"

namespace portent {

/// The explorer's list of episodes.
struct ListQuery {
  TopQuery top;
  std::string words;   ///< Each must begin a word of one of the two events.
  EventFilter filter;  ///< One of the two must fit all of it.

  bool is_search() const { return !words.empty() || !filter.empty(); }
};

/// The episodes that fit a search, with the columns of `top`. Their q-values allow for the search through all pairs.
/// Where the study has stored few that fit, those of the commonest events that fit are mined anew.
Frame search_table(const Study& study, const EventIndex& index, const ListQuery& query);

/// The findings that have a wording which fits.
std::vector<LinkRow> search_links(const Study& study, const EventIndex& index, const ListQuery& query);

}  // namespace portent
