#pragma once

#include <memory>

#include "chance/search.hpp"
#include "rank/shortlist.hpp"

namespace portent {

/// What the passes over all pairs of a run need.
struct SearchSpace {
  Knowledge knowledge;
  std::shared_ptr<const Corpus> corpus;
  Calendar calendar;
  Thresholds thresholds;
};

/// What they find. Shares of the antecedents can be mined apart and added.
struct Mined {
  Search search;
  Shortlist shortlist;

  void add(const Mined& share);
};

Mined mine_all_pairs(const SearchSpace& space, Progress& progress, Share share = {});

}  // namespace portent
