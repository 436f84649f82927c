#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace portent {

/// An episode, as far as variety asks.
struct Contender {
  std::string_view antecedent;  ///< A lineage().
  std::string_view consequent;
  double score;
};

/// Which sides of the episodes a query has left open. A side that it has fixed is not counted.
struct OpenSides {
  bool antecedent = true;
  bool consequent = true;
};

/// The first `limit` of the `ranked` rows that make a varied list. A row is folded into a better one where both their
/// events are kin. It is passed over while its event or theme has its share of the last page; such rows follow at the
/// end, if there is room. The shares are as small as they can be without making the first page much duller.
std::vector<std::size_t> vary(std::span<const std::size_t> ranked,
                              const std::function<Contender(std::size_t)>& contender, std::size_t limit,
                              OpenSides open = {});

}  // namespace portent
