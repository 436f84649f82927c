#include "mine/mine.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "core/parallel.hpp"
#include "mine/meelo.hpp"
#include "mine/row_miner.hpp"
#include "pipeline/mine_job.hpp"
#include "support/shared_data.hpp"

namespace portent {
namespace {

constexpr std::array kAlgorithms{Algorithm::Auto, Algorithm::Meelo, Algorithm::MinepiPlus};

Sequence sequence_of(const std::vector<std::pair<Tick, EventId>>& occurrences, std::uint32_t events) {
  Strings names;
  for (std::uint32_t event = 0; event < events; ++event)
    names.push_back(events <= 26 ? std::string(1, static_cast<char>('A' + event)) : std::to_string(event));
  std::vector<Tick> ticks;
  std::vector<EventId> ids;
  for (const auto& [tick, event] : occurrences) {
    ticks.push_back(tick);
    ids.push_back(event);
  }
  return make_sequence(ticks, ids, names, 1);
}

/// Skewed events in any order, with repeats and a long silence.
Sequence random_sequence(std::mt19937& random, std::uint32_t events, int ticks, int count) {
  std::vector<std::pair<Tick, EventId>> occurrences;
  for (int i = 0; i < count; ++i) {
    const Tick tick = static_cast<Tick>(random() % ticks) - 5;
    const auto bound = random() % events + 1;
    occurrences.emplace_back(tick > ticks / 2 ? tick + 1'000'000'000'000 : tick, random() % bound);
  }
  return sequence_of(occurrences, events);
}

/// The definition: an occurrence is minimal when no other lies within it.
std::vector<Episode> by_definition(const Sequence& sequence, Thresholds thresholds) {
  std::vector<Episode> episodes;
  for (EventId a = 0; a < sequence.events(); ++a) {
    for (EventId b = 0; b < sequence.events(); ++b) {
      std::vector<std::pair<Tick, Tick>> all;
      for (const Tick s : sequence.ticks_of(a)) {
        for (const Tick t : sequence.ticks_of(b)) {
          if (a != b && t > s && t - s < thresholds.max_interval) all.emplace_back(s, t);
        }
      }
      const auto support = std::ranges::count_if(all, [&](const auto& outer) {
        return std::ranges::none_of(all, [&](const auto& inner) {
          return inner != outer && inner.first >= outer.first && inner.second <= outer.second;
        });
      });
      if (support >= thresholds.min_sup) episodes.push_back({a, b, static_cast<std::uint32_t>(support)});
    }
  }
  return episodes;
}

std::vector<Episode> mined(const Sequence& sequence, Thresholds thresholds, Algorithm algorithm, Share share = {}) {
  Progress progress;
  std::vector<Episode> all;
  const auto gather = [&](const std::vector<Episode>& some) {
    return [&all, some] { all.insert(all.end(), some.begin(), some.end()); };
  };
  mine_episodes(sequence, thresholds, algorithm, progress, gather, share);
  return all;
}

Tally expected_tally(const std::vector<Episode>& episodes) {
  Tally tally;
  for (const Episode& episode : episodes) tally += {1, episode.support};
  return tally;
}

TEST(Mine, FindsTheEpisodesOfThePapersExample) {
  const std::map<Tick, std::string> example{{1, "AB"}, {2, "B"},  {4, "C"},   {5, "AD"}, {6, "AB"}, {7, "BC"},
                                            {8, "C"},  {9, "DE"}, {10, "DF"}, {11, "A"}, {12, "B"}, {13, "BC"}};
  std::vector<std::pair<Tick, EventId>> occurrences;
  for (const auto& [tick, letters] : example) {
    for (const char letter : letters) occurrences.emplace_back(tick, letter - 'A');
  }
  const Sequence sequence = sequence_of(occurrences, 6);
  for (const Algorithm algorithm : kAlgorithms) {
    std::map<std::string, int> found;
    for (const auto& [a, b, support] : mined(sequence, {2, 3}, algorithm))
      found[std::string(sequence.names[a]) + std::string(sequence.names[b])] = static_cast<int>(support);
    EXPECT_EQ(found, (std::map<std::string, int>{{"AB", 4}, {"AC", 2}, {"BC", 4}, {"CD", 2}, {"DA", 2}, {"DB", 2}}));
  }
}

TEST(Mine, EveryAlgorithmFollowsTheDefinition) {
  std::mt19937 random(1);
  Progress progress;
  for (int round = 0; round < 60; ++round) {
    const Sequence sequence = random_sequence(random, 1 + random() % 10, 1 + static_cast<int>(random() % 40),
                                              static_cast<int>(random() % 100));
    const Thresholds thresholds{1 + static_cast<std::uint32_t>(random() % 4),
                                round % 10 == 0 ? kMaxInterval : 2 + static_cast<int>(random() % 12)};
    std::vector<Episode> expected = by_definition(sequence, thresholds);
    std::vector<Episode> top = expected;
    std::ranges::stable_sort(top, std::greater(), &Episode::support);
    top.resize(std::min<std::size_t>(top.size(), 5));
    for (const Algorithm algorithm : kAlgorithms) {
      EXPECT_EQ(mined(sequence, thresholds, algorithm), expected) << round;
      EXPECT_EQ(count_episodes(sequence, thresholds, algorithm, progress), expected_tally(expected)) << round;
      EXPECT_EQ(top_episodes(sequence, thresholds, 5, algorithm, progress), top) << round;
    }
  }
}

TEST(Mine, EveryVectorTargetAndEverySplitOfDenseAndSparseAgree) {
  std::mt19937 random(2);
  for (const auto& [ticks, count, thresholds] :
       {std::tuple(40, 7000, Thresholds{4, 4}), std::tuple(5000, 7000, Thresholds{1, 3})}) {
    const Sequence sequence = random_sequence(random, 1400, ticks, count);
    const std::vector<Episode> expected = mined(sequence, thresholds, Algorithm::Meelo);
    ASSERT_GT(sequence.events_with(thresholds.min_sup), kBlockEvents);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      for (const std::size_t dense_blocks : {0, 1, 99}) {
        RowMiner miner(sequence, thresholds, dense_blocks);
        std::vector<Episode> found;
        Tally tally;
        for (EventId a = 0; a < miner.index().events(); ++a) {
          tally += miner.tally(a);
          const Row row = miner.row(a);
          for (std::size_t i = 0; i < row.events.size(); ++i) {
            if (row.events[i] != a) found.push_back({a, row.events[i], row.counts[i]});
          }
        }
        EXPECT_TRUE(found == expected) << hwy::TargetName(target) << " with dense blocks: " << dense_blocks;
        EXPECT_EQ(tally, expected_tally(expected));
      }
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Mine, NeitherThreadsNorSharesChangeTheRows) {
  std::mt19937 random(3);
  const Sequence sequence = random_sequence(random, 900, 60, 6000);
  std::vector<Episode> alone;
  with_threads(1, [&] { alone = mined(sequence, {}, Algorithm::Auto); });
  std::vector<Episode> shared;
  for (std::size_t index = 0; index < 7; ++index)
    std::ranges::copy(mined(sequence, {}, Algorithm::Auto, {index, 7}), std::back_inserter(shared));
  EXPECT_GT(alone.size(), 10'000U);
  EXPECT_TRUE(alone == shared);
}

TEST(Mine, CountsPastSixteenBits) {
  std::vector<std::pair<Tick, EventId>> occurrences;
  occurrences.reserve(140'000);
  for (Tick tick = 0; tick < 140'000; ++tick) occurrences.emplace_back(tick, tick % 2);
  const Sequence sequence = sequence_of(occurrences, 2);
  for (const std::size_t dense_blocks : {0, 1})
    EXPECT_EQ(RowMiner(sequence, {}, dense_blocks).tally(0), (Tally{1, 70'000}));
}

TEST(Meelo, TheListHoldsEachRecentEventOnceAtItsLatestTickNewestFirst) {
  std::mt19937 random(4);
  LastOccurrences list(12);
  std::map<EventId, Tick> latest;
  for (Tick tick = 0; tick < 300; tick += 1 + static_cast<Tick>(random() % 3)) {
    list.cut_before(tick - 5);
    std::erase_if(latest, [&](const auto& entry) { return entry.second < tick - 5; });
    for (auto count = random() % 4; count > 0; --count) {
      const EventId event = random() % 12;
      list.move_to_head(event, latest[event] = tick);
    }
    std::multimap<EventId, Tick> nodes;
    std::vector<Tick> order;
    list.walk(INT64_MIN, [&](EventId event, Tick at) {
      nodes.emplace(event, at);
      order.push_back(at);
    });
    EXPECT_TRUE(std::ranges::equal(nodes, latest));
    EXPECT_TRUE(std::ranges::is_sorted(order, std::greater()));
  }
}

TEST(Mine, GivesTheAnswersOfTheSqlMinerOnRealSequences) {
  REQUIRE_DATA(data);
  Progress progress;
  for (const auto& [file, min_sup, interval, tally] : {std::tuple("icews14.csv", 3, 7, Tally{946'664, 4'159'105}),
                                                       std::tuple("icews14.csv", 2, 15, Tally{6'934'294, 18'132'566}),
                                                       std::tuple("retail.dat", 440, 5, Tally{1'208, 1'211'752}),
                                                       std::tuple("retail.dat", 20, 5, Tally{114'365, 7'166'906}),
                                                       std::tuple("chess.dat", 30, 5, Tally{4'678, 4'304'663})}) {
    EXPECT_EQ(MineJob({{data / "sequences" / file}}, {min_sup, interval}, {}, progress).count(progress), tally) << file;
  }
}

}  // namespace
}  // namespace portent
