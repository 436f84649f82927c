#pragma once

#include "meaning/rewriter.hpp"

namespace portent {

/// `earlier` is the meaning of the post's clause before this one, and empty for its first.
ClauseMeaning clause_meaning(const Lexicon& lexicon, const ScannedPost& post, const Clause& clause,
                             const ClauseMeaning& earlier);

}  // namespace portent
