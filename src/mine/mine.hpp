#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/progress.hpp"
#include "core/sequence.hpp"
#include "mine/bit_planes.hpp"
#include "mine/episodes.hpp"

namespace portent {

enum class Algorithm : std::uint8_t { Auto, Meelo, MinepiPlus };

Algorithm parse_algorithm(std::string_view name);

/// One of `count` parts of a job. Their results, in order, make up the whole.
struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// The share's antecedents, of the first `events`. Shares have about as many occurrences each.
EventRange share_of(const Sequence& sequence, std::uint32_t events, Share share);

/// Takes some episodes on any thread. What it returns is called one at a time, in the episodes' order.
using EpisodeConsumer = std::function<std::function<void()>(std::vector<Episode>)>;

/// Streams every frequent episode, ordered by antecedent and then by consequent, whatever the algorithm.
void mine_episodes(const Sequence& sequence, Thresholds thresholds, Algorithm algorithm, Progress& progress,
                   const EpisodeConsumer& consume, Share share = {});

Tally tally_of(const std::vector<Episode>& episodes);

Tally count_episodes(const Sequence& sequence, Thresholds thresholds, Algorithm algorithm, Progress& progress,
                     Share share = {});

/// The `count` frequent episodes of greatest support, greatest first; ties are in the order of mine_episodes.
std::vector<Episode> top_episodes(const Sequence& sequence, Thresholds thresholds, std::size_t count,
                                  Algorithm algorithm, Progress& progress);

}  // namespace portent
