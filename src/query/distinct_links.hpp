#pragma once

#include "query/claim.hpp"
#include "query/link_search.hpp"

namespace portent {

Claim claim_of(const Study& study, const LinkWording& wording);

/// Gathers the wordings of each finding, and puts first the most telling that beats luck as a claim. Links come before
/// follow-ups, and then the strongest first.
std::vector<LinkWording> distinct_links(const Study& study, std::vector<LinkCandidate> candidates);

/// Those of all of a run's searches.
std::vector<LinkWording> find_links(const Study& study, std::span<const Cast> casts, Progress& progress);

}  // namespace portent
