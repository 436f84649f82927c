#pragma once

#include <functional>

#include "query/claim_odds.hpp"
#include "query/top_query.hpp"

// `top --by link`.
namespace portent {

/// One finding, in its most telling wording.
struct LinkRow {
  LinkWording wording;
  ClaimOdds odds;
  std::string sentence;
  std::size_t variants;
  std::string other_wordings;
  std::string_view halves;   ///< In which halves of the archive it holds.
  std::string common_cause;  ///< In words; empty if no third event explains it.
};

/// The findings that answer the query, and that have a wording whose two events `fits` accepts.
std::vector<LinkRow> link_rows(const Study& study, const TopQuery& query,
                               const std::function<bool(EventId, EventId)>& fits = {});

/// With the columns of `top` and those of a finding.
Frame link_table(const Study& study, std::span<const LinkRow> rows);

}  // namespace portent
