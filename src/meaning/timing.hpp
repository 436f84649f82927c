#pragma once

#include "meaning/scanned_post.hpp"

// A post dates its events only if they are news, and are over.
namespace portent {

/// Whether the post itself sets the clause long ago: "died on this day in 1963", "two months after the storm hit".
bool is_old_news(const ScannedPost& post, const Clause& clause);

/// "Is winning" is no win.
bool is_in_progress(const ScannedPost& post, const Clause& clause);

}  // namespace portent
