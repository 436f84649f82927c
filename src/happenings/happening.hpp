#pragma once

#include <array>
#include <vector>

#include "happenings/post_index.hpp"

namespace portent {

/// Whether a happening is counted, or why not.
enum class Standing : std::uint8_t { Counted, Doubtful, Elsewhere, OtherSize };

/// From this confidence on, there is little doubt of a happening.
constexpr float kSureHappening = 0.85F;
/// From this one on, a happening that is not counted almost was.
constexpr float kNearMiss = 0.15F;

/// One real occurrence of an event.
struct Happening {
  Seconds time;               ///< Of its first report.
  std::vector<PostId> posts;  ///< The lead, which tells it best on its first day, and then the others, day by day.
  float weight;               ///< Of all those.
  float confidence;
  std::array<TermId, 2> participants;  ///< The lead's subject and object.
  Standing standing;
};

}  // namespace portent
