#include "rank/shortlist.hpp"

#include <tuple>

#include "core/best.hpp"
#include "core/parallel.hpp"
#include "mine/minepi.hpp"
#include "mine/row_miner.hpp"
#include "rank/promise.hpp"

namespace portent {
namespace {

struct MorePromising {
  bool operator()(const Shortlisted& a, const Shortlisted& b) const {
    return std::tie(b.promise, a.episode.antecedent, a.episode.consequent) <
           std::tie(a.promise, b.episode.antecedent, b.episode.consequent);
  }
};

struct Commoner {
  bool operator()(const Shortlisted& a, const Shortlisted& b) const {
    return std::tie(b.episode.support, a.episode.antecedent, a.episode.consequent) <
           std::tie(a.episode.support, b.episode.antecedent, b.episode.consequent);
  }
};

std::vector<Prospect> prospects_of(const Knowledge& knowledge, const Corpus& corpus, const Calendar& calendar) {
  std::vector<Prospect> prospects(corpus.events.size());
  parallel_ranges(prospects.size(), 1024, [&](std::size_t first, std::size_t end) {
    for (auto event = static_cast<EventId>(first); event < end; ++event)
      prospects[event] = prospect_of(character_of(knowledge, corpus.events[event]), corpus.track(event), calendar);
  });
  return prospects;
}

/// One thread's shortlist.
struct alignas(128) Gathering {
  Tally all;
  Best<Shortlisted, MorePromising> promising;
  Best<Shortlisted, Commoner> commonest;

  explicit Gathering(ShortlistSize size) : promising(size.promising), commonest(size.commonest) {}

  void add(Episode episode, std::span<const Prospect> prospects) {
    all += {1, episode.support};
    const Shortlisted candidate{episode,
                                promise(prospects[episode.antecedent], prospects[episode.consequent], episode.support)};
    promising.add(candidate);
    commonest.add(candidate);
  }

  /// As add() for each episode of the row. Nearly all are below both bars, and cost a multiplication and two compares.
  void add(EventId antecedent, const Row& row, std::span<const Prospect> prospects) {
    const Prospect first = prospects[antecedent];
    const float least_promise = promising.bar() ? promising.bar()->promise : 0;
    const std::uint32_t least_support = commonest.bar() ? commonest.bar()->episode.support : 0;
    Tally passed_over;
    for (std::size_t i = 0; i < row.events.size(); ++i) {
      const Episode episode{antecedent, row.events[i], row.counts[i]};
      if (episode.consequent == antecedent) continue;
      if (most_promise(first, prospects[episode.consequent], episode.support) < least_promise &&
          episode.support < least_support) {
        passed_over += {1, episode.support};
      } else {
        add(episode, prospects);
      }
    }
    all += passed_over;
  }
};

Shortlist join(std::vector<Gathering>& parts, ShortlistSize size) {
  Shortlist all;
  for (Gathering& part : parts)
    all.add({part.all, std::move(part.promising).sorted(), std::move(part.commonest).sorted()}, size);
  return all;
}

template <class Before>
void keep_best(std::vector<Shortlisted>& kept, const std::vector<Shortlisted>& more, std::size_t limit) {
  Best<Shortlisted, Before> best(limit);
  for (const Shortlisted& candidate : kept) best.add(candidate);
  for (const Shortlisted& candidate : more) best.add(candidate);
  kept = std::move(best).sorted();
}

}  // namespace

ShortlistSize widened(ShortlistSize wanted, const Corpus& corpus) {
  constexpr std::size_t kPairsForEach = 3000;
  const std::size_t pairs = corpus.events.size() * corpus.events.size();
  if (wanted.promising > 0)
    wanted.promising = std::max(wanted.promising, std::min(pairs / kPairsForEach, kMostWidened));
  return wanted;
}

void Shortlist::add(const Shortlist& part, ShortlistSize size) {
  all += part.all;
  keep_best<MorePromising>(promising, part.promising, size.promising);
  keep_best<Commoner>(commonest, part.commonest, size.commonest);
}

Shortlist shortlist_all(const Knowledge& knowledge, const Corpus& corpus, const Calendar& calendar,
                        Thresholds thresholds, ShortlistSize size, Progress& progress, Share share) {
  const std::vector<Prospect> prospects = prospects_of(knowledge, corpus, calendar);
  RowMiner miner(corpus.sequence, thresholds);
  const EventRange antecedents = share_of(corpus.sequence, miner.index().events(), share);
  std::vector<Gathering> parts(thread_count(), Gathering(size));
  progress.begin("Mining", antecedents.end - antecedents.first);
  parallel_ranges(antecedents.end - antecedents.first, 16, [&](std::size_t first, std::size_t end) {
    Gathering& part = parts[thread_index()];
    for (auto a = static_cast<EventId>(antecedents.first + first); a < antecedents.first + end; ++a)
      part.add(a, miner.row(a), prospects);
    progress.advance(end - first);
  });
  return join(parts, size);
}

Shortlist shortlist_among(const Knowledge& knowledge, const Corpus& corpus, const Calendar& calendar,
                          Thresholds thresholds, ShortlistSize size, std::span<const EventId> antecedents,
                          std::span<const EventId> consequents) {
  const std::vector<Prospect> prospects = prospects_of(knowledge, corpus, calendar);
  std::vector<Gathering> parts(thread_count(), Gathering(size));
  parallel_ranges(antecedents.size() * consequents.size(), 1024, [&](std::size_t first, std::size_t end) {
    for (std::size_t pair = first; pair < end; ++pair) {
      Episode episode{antecedents[pair / consequents.size()], consequents[pair % consequents.size()], 0};
      if (episode.antecedent == episode.consequent) continue;
      join_occurrences(corpus.track(episode.antecedent).ticks, corpus.track(episode.consequent).ticks,
                       thresholds.reach(), [&](std::size_t, std::size_t) { ++episode.support; });
      if (episode.support >= thresholds.min_sup) parts[thread_index()].add(episode, prospects);
    }
  });
  return join(parts, size);
}

}  // namespace portent
