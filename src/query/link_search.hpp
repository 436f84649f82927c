#pragma once

#include "query/casts.hpp"
#include "store/study.hpp"

// The searches whose findings `top --by link` lists.
namespace portent {

/// A wording that stands out, with the ticks of its two events wherever the one followed the other.
struct LinkCandidate {
  LinkWording wording;
  std::vector<std::pair<Tick, Tick>> occurrences;
};

/// The stored episodes that beat luck.
std::vector<LinkCandidate> own_window_links(const Study& study);

/// What a month and a quarter add, and what a shared participant or country does. These searches share their q-values'
/// allowance. Those with something shared have yet to be tested for more than direction.
std::vector<LinkCandidate> further_links(const Study& study, std::span<const Cast> casts, Progress& progress);

}  // namespace portent
