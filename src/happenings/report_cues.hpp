#pragma once

#include "happenings/alignment.hpp"
#include "happenings/cue_net.hpp"

namespace portent {

/// All that tells whether a post reports that the sought event has just happened, follows one up, or does neither.
/// `rest` gets the gist of the post's words that stand for no slot.
Cues report_cues(const Sought& sought, const Alignment& alignment, WordVector& rest);

}  // namespace portent
