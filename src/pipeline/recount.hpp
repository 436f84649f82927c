#pragma once

#include "core/clock.hpp"
#include "core/progress.hpp"
#include "happenings/matcher.hpp"
#include "query/casts.hpp"
#include "rank/corpus.hpp"
#include "store/options.hpp"

namespace portent {

/// The events that the triples brought up, each counted again from its happenings. Those whose words would not say what
/// was counted are left out. The moves of series stay as they are. `casts` gets who took part in each.
Corpus recount(const Matchers& archive, const Clock& clock, const Options& options, Generalised found,
               std::vector<Cast>& casts, Progress& progress);

}  // namespace portent
