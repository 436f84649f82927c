#pragma once

#include <string>
#include <vector>

#include "query/explain.hpp"

namespace portent {

/// What `portent explain -o` is asked for. Further claims are whole sentences, with the first one's options.
struct PageRequest {
  ClaimText claim;
  std::vector<std::string> also;
  std::string note;
  std::int64_t posts = kPostsShown;
};

std::vector<Explanation> explain_all(const Study& study, const PageRequest& request);

/// One page for an editor, with no script and nothing to fetch. It names files, but not where they lie.
std::string claim_page_html(const Study& study, const PageRequest& request, std::span<const Explanation> claims);

/// Refuses a path that is no .html file, or that is one of the page's sources.
void write_claim_page(const std::filesystem::path& path, const Study& study, const PageRequest& request,
                      std::span<const Explanation> claims);

}  // namespace portent
