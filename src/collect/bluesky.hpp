#pragma once

#include <string>

#include "collect/collection.hpp"
#include "collect/http.hpp"

namespace portent {

/// Counts go on changing for a few days, so posts this recent are fetched again.
constexpr Seconds kRefreshAge = 7 * 24 * 3600;

/// Adds about `limit` at most of an account's own posts, through app.bsky.feed.getAuthorFeed at `service`: the newest,
/// and then those that earlier calls left. What came before a failure is kept, with the cursor to go on from.
void collect_bluesky(HttpClient& http, const std::string& service, const std::string& actor, std::size_t limit,
                     Collection& archive);

}  // namespace portent
