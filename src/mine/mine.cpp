#include "mine/mine.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/best.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "mine/meelo.hpp"
#include "mine/minepi.hpp"
#include "mine/row_miner.hpp"

namespace portent {
namespace {

constexpr double kEpisodesPerPiece = 1 << 16;
constexpr double kMeeloCounters = 1 << 25;

/// Cuts a range into pieces whose events' `size` adds up to about `limit`.
template <class Size>
std::vector<EventRange> cut(EventRange range, double limit, Size size) {
  std::vector<EventRange> pieces;
  for (EventId first = range.first, end = first; first < range.end; first = end) {
    for (double total = 0; end < range.end && total < limit; ++end) total += size(end);
    pieces.push_back({first, end});
  }
  return pieces;
}

/// Pieces that each yield a bounded number of episodes, and take a bounded time.
std::vector<EventRange> row_pieces(const Sequence& sequence, Thresholds thresholds, const WindowIndex& index,
                                   Share share) {
  return cut(share_of(sequence, index.events(), share), kEpisodesPerPiece, [&](EventId event) {
    const double support = sequence.support(event);
    return support + std::min<double>(index.events(), support * index.window_load() / thresholds.min_sup);
  });
}

}  // namespace

Algorithm parse_algorithm(std::string_view name) {
  if (name == "auto") return Algorithm::Auto;
  if (name == "meelo") return Algorithm::Meelo;
  if (name == "minepi+") return Algorithm::MinepiPlus;
  throw UsageError("--algorithm " + excerpt(name) + " is unknown. Choose auto, meelo or minepi+.");
}

EventRange share_of(const Sequence& sequence, std::uint32_t events, Share share) {
  const auto starts = std::span(sequence.places.starts).first(events + 1);
  const auto boundary = [&](std::size_t index) {
    return static_cast<EventId>(std::ranges::lower_bound(starts, starts.back() * index / share.count) - starts.begin());
  };
  return {boundary(share.index), boundary(share.index + 1)};
}

void mine_episodes(const Sequence& sequence, Thresholds thresholds, Algorithm algorithm, Progress& progress,
                   const EpisodeConsumer& consume, Share share) {
  const std::uint32_t events = sequence.events_with(thresholds.min_sup);
  const EventRange antecedents = share_of(sequence, events, share);
  const auto stream = [&](const std::vector<EventRange>& pieces, const auto& mine) {
    progress.begin("Mining", pieces.size());
    parallel_in_order(pieces.size(), [&](std::size_t i) {
      progress.advance(1);
      return consume(mine(pieces[i]));
    });
  };
  const auto all_pairs = [&](EventId) { return events; };

  if (algorithm == Algorithm::Meelo) {
    const Lists<EventId> events_at = frequent_events_by_place(sequence, events);
    const double counters = std::min(kMeeloCounters, 1.0 + events * (events / (4.0 * thread_count())));
    stream(cut(antecedents, counters, all_pairs),
           [&](EventRange band) { return meelo(sequence, events_at, thresholds, band); });
  } else if (algorithm == Algorithm::MinepiPlus) {
    const Lists<Tick> lists = occurrence_lists(sequence, events);
    const auto steps = [&](EventId event) { return 1.0 * events * sequence.support(event); };
    stream(cut(antecedents, 16 * kEpisodesPerPiece, steps),
           [&](EventRange piece) { return minepi_plus(lists, thresholds, piece); });
  } else {
    RowMiner miner(sequence, thresholds);
    stream(row_pieces(sequence, thresholds, miner.index(), share), [&](EventRange piece) {
      std::vector<Episode> episodes;
      for (EventId a = piece.first; a < piece.end; ++a) {
        const Row row = miner.row(a);
        for (std::size_t i = 0; i < row.events.size(); ++i) {
          if (row.events[i] != a) episodes.push_back({a, row.events[i], row.counts[i]});
        }
      }
      return episodes;
    });
  }
}

Tally tally_of(const std::vector<Episode>& episodes) {
  Tally tally;
  for (const Episode& episode : episodes) tally += {1, episode.support};
  return tally;
}

Tally count_episodes(const Sequence& sequence, Thresholds thresholds, Algorithm algorithm, Progress& progress,
                     Share share) {
  Tally total;
  if (algorithm != Algorithm::Auto) {
    const auto add = [&](const std::vector<Episode>& episodes) {
      return [&total, tally = tally_of(episodes)] { total += tally; };
    };
    mine_episodes(sequence, thresholds, algorithm, progress, add, share);
    return total;
  }
  RowMiner miner(sequence, thresholds);
  const std::vector<EventRange> pieces = row_pieces(sequence, thresholds, miner.index(), share);
  std::vector<Tally> tallies(pieces.size());
  progress.begin("Mining", pieces.size());
  parallel_each(pieces.size(), [&](std::size_t i) {
    Tally tally;
    for (EventId a = pieces[i].first; a < pieces[i].end; ++a) tally += miner.tally(a);
    tallies[i] = tally;
    progress.advance(1);
  });
  for (const Tally tally : tallies) total += tally;
  return total;
}

std::vector<Episode> top_episodes(const Sequence& sequence, Thresholds thresholds, std::size_t count,
                                  Algorithm algorithm, Progress& progress) {
  // High thresholds leave few events and are cheap, so halve down to one that leaves enough episodes.
  Thresholds trial = thresholds;
  trial.min_sup = std::max(thresholds.min_sup, sequence.events() > 1 ? sequence.support(1) : 0);
  while (trial.min_sup > thresholds.min_sup && count_episodes(sequence, trial, algorithm, progress).episodes < count) {
    trial.min_sup = std::max(thresholds.min_sup, trial.min_sup / 2);
  }
  const auto before = [](const Episode& a, const Episode& b) {
    return std::tie(b.support, a.antecedent, a.consequent) < std::tie(a.support, b.antecedent, b.consequent);
  };
  Best<Episode, decltype(before)> best(count);
  mine_episodes(sequence, trial, algorithm, progress, [&](std::vector<Episode> episodes) {
    return [&best, episodes = std::move(episodes)] {
      for (const Episode& episode : episodes) best.add(episode);
    };
  });
  return std::move(best).sorted();
}

}  // namespace portent
