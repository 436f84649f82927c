#include "happenings/tolls.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "happenings/amounts.hpp"

namespace portent {
namespace {

/// For a post that says "toll", and for one that only gives a number of dead.
constexpr Seconds kReachOfToll = 30 * kDay;
constexpr Seconds kReachOfNumber = 10 * kDay;

/// The places that posts name. The archive's own country is too large to tell happenings apart.
absl::flat_hash_set<TextId> places_in(const Matchers& archive, std::span<const PostId> posts) {
  absl::flat_hash_set<TextId> places;
  for (const PostId post : posts) {
    for (const IndexedWord& word : archive.index().words(post)) {
      const IndexedTerm& term = archive.index().terms()[word.term];
      places.insert({term.place, term.country});
    }
  }
  places.erase(0);
  places.erase(archive.home());
  return places;
}

/// Those that say "toll", or follow up such an event, in time order.
std::vector<PostId> posts_to_search(const Sought& sought, std::span<const Report> reports) {
  const PostIndex& index = sought.archive.index();
  const auto tolls = index.posts_with_lemma(index.find_text("toll"));
  std::vector<PostId> posts(tolls.begin(), tolls.end());
  for (const Report& report : reports) {
    if (report.follow_up > report.news) posts.push_back(report.post());
  }
  std::ranges::sort(posts, {}, [&](PostId post) { return std::pair(index.post(post).time, post); });
  posts.erase(std::ranges::unique(posts).begin(), posts.end());
  return posts;
}

}  // namespace

void add_later_tolls(const Sought& sought, std::span<const Report> reports, std::span<Happening> happenings) {
  const PostIndex& index = sought.archive.index();
  struct Counted {
    Happening* happening;
    absl::flat_hash_set<TextId> places;
    std::size_t coverage;
  };
  std::vector<Counted> counted;
  absl::flat_hash_set<PostId> taken;
  for (Happening& happening : happenings) {
    if (happening.standing != Standing::Counted) continue;
    counted.push_back({&happening, places_in(sought.archive, happening.posts), happening.posts.size()});
    taken.insert(happening.posts.begin(), happening.posts.end());
  }
  for (const PostId post : posts_to_search(sought, reports)) {
    const std::vector<Amount> amounts = amounts_in(index, post);
    const auto toll = std::ranges::find(amounts, kToll, &Amount::unit);
    if (toll == amounts.end() || taken.contains(post)) continue;
    const Seconds time = index.post(post).time;
    const auto places = places_in(sought.archive, std::array{post});
    const auto time_of = [](const Counted& own) { return own.happening->time; };
    // Of several in one country, a toll is likeliest that of the one with the most coverage.
    const Counted* owner = nullptr;
    for (auto at =
             std::ranges::lower_bound(counted, time - (toll->revises ? kReachOfToll : kReachOfNumber), {}, time_of);
         at != counted.end() && time_of(*at) <= time; ++at) {
      const bool is_there = std::ranges::any_of(places, [&](TextId place) { return at->places.contains(place); });
      if (is_there && (owner == nullptr || at->coverage >= owner->coverage)) owner = &*at;
    }
    if (owner == nullptr) continue;
    owner->happening->posts.push_back(post);
    owner->happening->weight += index.post(post).weight;
  }
}

}  // namespace portent
