#pragma once

#include "pipeline/add.hpp"
#include "store/json.hpp"

namespace portent {

/// As `portent add --json` prints it.
Json addition_json(const Addition& addition);

/// Adds the `posts` of a request's body, each an object with `time`, `text`, and maybe `weight`, `source` and `link`.
Addition add_posted(const Study& study, const std::string& body, Progress& progress);

}  // namespace portent
