#pragma once

#include "meaning/scanned_post.hpp"
#include "ontology/lexicon.hpp"

namespace portent {

/// Fills `lower` and `names` from `reading`.
void scan_names(const Lexicon& lexicon, ScannedPost& post);

}  // namespace portent
