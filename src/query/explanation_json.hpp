#pragma once

#include "query/explain.hpp"
#include "store/json.hpp"

namespace portent {

/// `portent explain --json`, as Python, the explorer and the report have it too.
Json explanation_json(const Explanation& explanation);

Json edits_json(std::span<const Edit> edits);
Json event_json(const NamedEvent& event);
Json posts_json(const Clock& clock, std::span<const Post> posts);
Json ticks_json(const Clock& clock, std::span<const Tick> ticks);

}  // namespace portent
