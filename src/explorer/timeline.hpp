#pragma once

#include <string>

#include "query/explain.hpp"
#include "store/json.hpp"

// An episode over the whole archive, with a lane for each event. Hits are joined, and misses are hollow.
namespace portent {

/// A picture that stands alone, with the events' words and the period.
std::string timeline_svg(const Explanation& explanation);

/// explanation_json(), and under "timeline" the picture's marks for a page to label and style. Each has the `tag`,
/// `attributes` and `title` of an SVG shape, and together they fill any width.
Json illustrated_json(const Explanation& explanation);

}  // namespace portent
