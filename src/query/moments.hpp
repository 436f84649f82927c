#pragma once

#include "query/claim.hpp"
#include "query/instance.hpp"
#include "store/study.hpp"

// An event's happenings as the tests of timing take them. A moment's `happening` is its position among the instances.
namespace portent {

/// With `with_clocks`, the times of day are looked up for events that were given.
std::vector<Moment> moments_of(const Study& study, const CountedEvent& event, bool with_clocks);

/// The names that could have this part in a happening of `event`, the likeliest first.
std::vector<TextId> names_with_part(const PostIndex& index, const Event& event, std::span<const PostId> posts,
                                    std::array<TermId, 2> participants, SameOne::Part part);

/// Gives each moment the name that has this part in its happening, as a text of the index. A trial has one name, or
/// Moment::kUnknown. What may follow a trial is repeated for each name that could be meant.
std::vector<Moment> by_participant(const Study& study, const CountedEvent& event, std::span<const Moment> moments,
                                   SameOne::Part part, bool are_trials);

/// Drops the happenings that may only be more coverage of one just before: they share a name with it, or have none to
/// tell them by. Returns how many.
std::size_t drop_retellings(const Study& study, const CountedEvent& event, std::int64_t reach,
                            std::vector<Moment>& moments);

}  // namespace portent
