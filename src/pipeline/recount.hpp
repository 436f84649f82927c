#pragma once

#include "core/clock.hpp"
#include "core/progress.hpp"
#include "happenings/matcher.hpp"
#include "rank/corpus.hpp"
#include "store/options.hpp"

namespace portent {

/// The events that the triples brought up, each counted again from its happenings. Those whose words would not say what
/// was counted are left out. The moves of series stay as they are.
Corpus recount(const Matchers& archive, const Clock& clock, const Options& options, Generalised found,
               Progress& progress);

}  // namespace portent
