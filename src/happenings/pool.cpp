#include "happenings/pool.hpp"

#include <algorithm>
#include <cmath>

namespace portent {
namespace {

constexpr std::size_t kMostBeyondCandidates = 20'000;
/// A post's points for a slot, and more for the very word, in units of inverse document frequency.
constexpr double kWorthOfSlot = 2, kWorthOfLemma = 1;
/// For each level of company, where a post lacks the word.
constexpr double kWorthOfCompany = 0.4;
/// A post seldom names the archive's own country.
constexpr double kWorthOfHome = 0.5;

}  // namespace

std::vector<PooledPost> pool_posts(const Sought& sought, const Question& question) {
  const PostIndex& index = sought.archive.index();
  std::vector<std::uint8_t> points(index.size());
  const auto rarity = [&](std::size_t posts) { return std::log((index.size() + 2.0) / (posts + 1)); };
  const auto add = [&](PostId post, double gain) { points[post] = std::min(255.0, points[post] + std::ceil(gain)); };
  for (std::size_t slot = 0; slot < sought.size(); ++slot) {
    const std::vector<PostId> posts = post_list(sought.matchers[slot]->posts);
    const double gain = (sought.is_at_home(slot) ? kWorthOfHome : kWorthOfSlot) * rarity(posts.size());
    for (const PostId post : posts) add(post, gain);
  }
  for (const auto& [lemma, company] : question.keywords()) {
    const double worth = rarity(index.posts_with_lemma(lemma).size());
    std::vector<bool> has_gained(index.size());
    const auto add_once = [&](TextId word, double gain) {
      for (const PostId post : index.posts_with_lemma(word)) {
        if (!has_gained[post]) add(post, gain);
        has_gained[post] = true;
      }
    };
    add_once(lemma, kWorthOfLemma * worth);
    for (int closeness = kClosestCompany; closeness > 0; --closeness) {
      for (const auto& [other, own] : company) {
        if (own == closeness) add_once(other, kWorthOfCompany * closeness * worth);
      }
    }
  }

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
