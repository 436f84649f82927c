#pragma once

#include <vector>

#include "chance/calendar.hpp"
#include "ontology/super_events.hpp"

namespace portent {

/// Every tellable event that a post or a row states. The texts go straight to the study, and are not kept here.
struct Archive {
  static constexpr PostId kNoPost = ~PostId{0};

  Vocabulary vocabulary;
  std::vector<Mention> mentions;  ///< Their marks are StoryMarks.
  std::vector<PostId> posts;      ///< For each mention, a row of the study's posts.

  std::vector<Volume> volumes;  ///< Of mentions, not counting series.
};

}  // namespace portent
