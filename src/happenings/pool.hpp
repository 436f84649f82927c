#pragma once

#include "happenings/question.hpp"

namespace portent {

struct PooledPost {
  PostId post;
  float coverage;  ///< Of the event's words, each by its rarity. 1 for the post that has most.
};

/// The candidates, and the thousands of other posts that have most of the event's words. Ascending.
std::vector<PooledPost> pool_posts(const Sought& sought, const Question& question);

}  // namespace portent
