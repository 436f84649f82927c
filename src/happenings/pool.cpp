#include "happenings/pool.hpp"

#include <algorithm>
#include <cmath>

namespace portent {
namespace {

constexpr std::size_t kMostBeyondCandidates = 20'000;
/// A post's points for a slot, and more for the very word, in units of inverse document frequency.
constexpr double kWorthOfSlot = 2, kWorthOfLemma = 1;
/// A post seldom names the archive's own country.
constexpr double kWorthOfHome = 0.5;

}  // namespace

std::vector<PooledPost> pool_posts(const Sought& sought, const Question& question) {
  const PostIndex& index = sought.archive.index();
  std::vector<std::uint8_t> points(index.size());
  const auto add = [&](std::span<const PostId> posts, double worth) {
    const auto gain = static_cast<int>(std::ceil(worth * std::log((index.size() + 2.0) / (posts.size() + 1))));
    for (const PostId post : posts) points[post] = std::min(255, points[post] + gain);
  };
  for (std::size_t slot = 0; slot < sought.size(); ++slot)
    add(post_list(sought.matchers[slot]->posts), sought.is_at_home(slot) ? kWorthOfHome : kWorthOfSlot);
  for (const TextId lemma : question.lemmas()) add(index.posts_with_lemma(lemma), kWorthOfLemma);

  std::array<std::size_t, 256> counts{};
  for (const std::uint8_t own : points) {
    if (own != 0) ++counts[own];
  }
  int most = 255;
  while (most > 1 && counts[most] == 0) --most;
  int least = most + 1;
  for (std::size_t taken = 0; least > 1 && (taken += counts[least - 1]) <= kMostBeyondCandidates;) --least;

  std::vector<PooledPost> pool;
  const std::vector<PostId> candidates = sought.candidates();
  auto candidate = candidates.begin();
  for (PostId post = 0; post < points.size(); ++post) {
    const bool is_candidate = candidate != candidates.end() && *candidate == post;
    candidate += is_candidate;
    if (is_candidate || points[post] >= least) pool.push_back({post, static_cast<float>(points[post]) / most});
  }
  return pool;
}

}  // namespace portent
