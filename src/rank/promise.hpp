#pragma once

#include <algorithm>

#include "chance/calendar.hpp"
#include "rank/character.hpp"
#include "rank/corpus.hpp"

// A guess at the score that needs only the support and a few numbers for each event, and so can be made for every
// episode. It picks the shortlist, and is a feature too, which keeps the forest's best episodes on that list.
namespace portent {

/// An event's part in the promise of its episodes.
struct Prospect {
  float appeal;
  float inverse_count;  ///< 1 / (the event's occurrences + a prior miss): few occurrences prove little.
  float rarity;         ///< Falls as more of the archive's windows hold the event.
  Spheres spheres;
};

Prospect prospect_of(const Character& character, const Track& track, const Calendar& calendar);

/// From 0 to 1.
inline float promise(const Prospect& antecedent, const Prospect& consequent, std::uint32_t support) {
  const float record = static_cast<float>(support) * antecedent.inverse_count;
  const float distance = 0.4F + 0.6F * topic_distance(antecedent.spheres, consequent.spheres);
  return antecedent.appeal * consequent.appeal * consequent.rarity * record * distance;
}

}  // namespace portent
