#pragma once

#include "query/episode_table.hpp"
#include "query/top_query.hpp"

namespace portent {

/// What a run stores. Queries that reach further are worked out when asked.
constexpr Depth kStoredDepth{{.promising = 20'000, .commonest = 1000}, 1000, kSignificant};

/// The rows of a table of episodes that answer the query, in order, with `rank`, `verdict` and `sentence` added.
Frame ranked_rows(const Study& study, const Frame& table, const TopQuery& query);

/// `portent top`.
Frame top_table(const Study& study, const TopQuery& query, Progress& progress);

}  // namespace portent
