#include "query/trial_evidence.hpp"

#include <algorithm>

#include "happenings/nearest_posts.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostNearest = 2;

/// Those that almost counted, and then those with most of the event's words.
std::vector<std::vector<PostId>> nearest_rows(const Study& study, std::span<const Lookout> lookouts,
                                              const CountedEvent& event) {
  if (event.descriptions.empty()) return std::vector<std::vector<PostId>>(lookouts.size());
  auto rows = nearest_posts(study.matchers(), event.descriptions, study.clock(), lookouts, 3 * kMostNearest);
  for (std::size_t i = 0; i < lookouts.size(); ++i) {
    for (auto near = std::ranges::lower_bound(event.instances, lookouts[i].first, {}, &Instance::tick);
         lookouts[i].name == 0 && near != event.instances.end() && near->tick <= lookouts[i].last; ++near) {
      if (!near->posts.empty()) rows[i].insert(rows[i].begin(), near->posts[0]);
    }
  }
  return rows;
}

}  // namespace

std::vector<ShownTrial> shown_trials(const Study& study, std::span<const TimedTrial> trials, const CountedEvent& first,
                                     const CountedEvent& second, Excerpt excerpt) {
  const auto limit = static_cast<std::size_t>(excerpt.posts);
  std::vector<ShownTrial> shown;
  shown.reserve(trials.size());
  std::vector<PostRequest> requests;
  std::vector<std::vector<Post>*> places;
  const auto request = [&](const Instance& instance, std::size_t count, std::vector<Post>& place) {
    if (instance.posts.empty() && !instance.text.empty() && count > 0)
      place.push_back({.time = instance.time.value_or(0), .text = instance.text});
    requests.push_back({instance.posts, count});
    places.push_back(&place);
  };
  std::vector<Lookout> lookouts;
  std::vector<ShownTrial*> empty_windows;
  for (const TimedTrial& trial : trials) {
    ShownTrial& own =
        shown.emplace_back(trial.start, trial.is_hit, trial.lag, trial.first, trial.last, trial.is_order_unknown);
    if (trial.participant != 0) own.participant = study.matchers().index().text(trial.participant);
    std::size_t& left = trial.is_hit ? excerpt.occurrences : excerpt.misses;
    if (left == 0) continue;
    --left;
    own.has_posts = true;
    request(first.instances[trial.antecedent], limit, own.antecedent_posts);
    for (const std::uint32_t i : trial.consequents)
      request(second.instances[i], trial.consequents.size() > 1 ? std::min<std::size_t>(1, limit) : limit,
              own.consequent_posts);
    if (trial.lag || limit == 0) continue;
    lookouts.push_back({trial.first, trial.last, trial.participant});
    empty_windows.push_back(&own);
  }
  const std::vector<std::vector<PostId>> nearest = nearest_rows(study, lookouts, second);
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    requests.push_back({nearest[i], std::min(limit, kMostNearest)});
    places.push_back(&empty_windows[i]->nearest_posts);
  }
  std::vector<std::vector<Post>> posts = fetch_posts(study, requests);
  for (std::size_t i = 0; i < posts.size(); ++i) std::ranges::move(posts[i], std::back_inserter(*places[i]));
  return shown;
}

}  // namespace portent
