#include "pipeline/all_pairs.hpp"

#include "query/top.hpp"

namespace portent {

void Mined::add(const Mined& share) {
  search.add(share.search);
  search.sort();
  shortlist.add(share.shortlist, {kMostWidened, kStoredDepth.shortlist.commonest});
}

Mined mine_all_pairs(const SearchSpace& space, Progress& progress, Share share) {
  const auto& [knowledge, corpus, calendar, thresholds] = space;
  Shortlist shortlist = shortlist_all(knowledge, *corpus, calendar, thresholds,
                                      widened(kStoredDepth.shortlist, *corpus), progress, share);
  return {search_all(corpus->sequence, calendar, thresholds.min_sup, progress, share), std::move(shortlist)};
}

}  // namespace portent
