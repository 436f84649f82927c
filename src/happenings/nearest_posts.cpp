#include "happenings/nearest_posts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "happenings/sought.hpp"

namespace portent {
namespace {

double nearness(const Sought& sought, PostId post) {
  const PostIndex& index = sought.archive.index();
  double sum = 0;
  for (const auto& matcher : sought.matchers) {
    if (!matcher->posts.contains(post)) continue;
    int strength = 1;
    for (const IndexedWord& word : index.words(post)) {
      if (matcher->may_match(word))
        strength = std::max(strength, matcher->word(word, index.terms()[word.term]).strength());
    }
    sum += strength * std::log1p(static_cast<double>(index.size()) / static_cast<double>(matcher->posts.cardinality()));
  }
  return sum;
}

bool names_text(const PostIndex& index, PostId post, TextId name) {
  return std::ranges::any_of(index.words(post), [&](const IndexedWord& word) {
    return index.terms()[word.term].name == name || index.terms()[word.term].country == name;
  });
}

}  // namespace

std::vector<std::vector<PostId>> nearest_posts(const Matchers& archive, std::span<const Description> events,
                                               const Clock& clock, std::span<const Lookout> lookouts,
                                               std::size_t count) {
  const PostIndex& index = archive.index();
  std::multimap<Tick, std::size_t> by_first;
  Tick widest = 0;
  for (std::size_t i = 0; i < lookouts.size(); ++i) {
    by_first.emplace(lookouts[i].first, i);
    widest = std::max(widest, lookouts[i].last - lookouts[i].first);
  }
  std::vector<std::vector<std::pair<double, PostId>>> scored(lookouts.size());
  for (const Description& event : events.first(lookouts.empty() ? 0 : events.size())) {
    const Sought sought(archive, event);
    roaring::Roaring candidates;
    for (const auto& matcher : sought.matchers) candidates |= matcher->posts;
    for (const PostId post : post_list(candidates)) {
      const Tick tick = clock.tick(index.post(post).time);
      for (auto entry = by_first.lower_bound(tick - widest); entry != by_first.end() && entry->first <= tick; ++entry) {
        const Lookout& lookout = lookouts[entry->second];
        if (tick <= lookout.last && (lookout.name == 0 || names_text(index, post, lookout.name)))
          scored[entry->second].emplace_back(-nearness(sought, post), post);
      }
    }
  }
  std::vector<std::vector<PostId>> nearest(lookouts.size());
  for (std::size_t i = 0; i < lookouts.size(); ++i) {
    std::ranges::sort(scored[i]);
    for (const auto& [score, post] : scored[i]) {
      if (nearest[i].size() == count) break;
      if (std::ranges::count(nearest[i], post) == 0) nearest[i].push_back(post);
    }
  }
  return nearest;
}

}  // namespace portent
