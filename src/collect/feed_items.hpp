#pragma once

#include <string>

#include "collect/collection.hpp"
#include "collect/http.hpp"
#include "tables/times.hpp"

namespace portent {

/// Adds the new items of an RSS or Atom feed. If some have a date that cannot be read, it adds the others and throws.
void collect_feed(HttpClient& http, const std::string& url, DateOrder order, Collection& archive);

}  // namespace portent
