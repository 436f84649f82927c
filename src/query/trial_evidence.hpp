#pragma once

#include "chance/timing.hpp"
#include "query/evidence.hpp"
#include "query/instance.hpp"

namespace portent {

constexpr std::int64_t kPostsShown = 3;

/// How much evidence to read. That of two common events is spread through all the study's posts.
struct Excerpt {
  std::int64_t posts = kPostsShown;    ///< For one event at one tick.
  std::size_t occurrences = SIZE_MAX;  ///< Later ones are left out, and later hits have no posts.
  std::size_t misses = SIZE_MAX;       ///< Later ones have no posts.
};

/// One time that a claim was put to the test.
struct ShownTrial {
  Tick start;
  bool is_hit;
  std::optional<std::int64_t> lag;  ///< To the second event, if it came.
  Tick first;                       ///< Of its window.
  Tick last;
  bool is_order_unknown = false;
  std::string participant;
  bool has_posts = false;  ///< Otherwise the Excerpt left out the three lists.
  std::vector<Post> antecedent_posts;
  std::vector<Post> consequent_posts;
  std::vector<Post> nearest_posts;  ///< Of a window without the second event: those most like it.
};

/// The trials, with as many of their posts as the excerpt asks for.
std::vector<ShownTrial> shown_trials(const Study& study, std::span<const TimedTrial> trials, const CountedEvent& first,
                                     const CountedEvent& second, Excerpt excerpt);

}  // namespace portent
