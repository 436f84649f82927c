#pragma once

#include "chance/calendar.hpp"
#include "rank/character.hpp"
#include "rank/corpus.hpp"

// A guess at the score that needs only the support and a few numbers for each event, and so can be made for every
// episode. It picks the shortlist, and is a feature too, which keeps the forest's best episodes on that list.
namespace portent {

/// Added to the trials, so that three hits out of three count for less than nine out of ten.
constexpr float kPriorMisses = 2;

/// An event's part in the promise of its episodes.
struct Prospect {
  float as_antecedent;  ///< Its appeal for each occurrence, less where it has few trials.
  float as_consequent;  ///< Its appeal, less where most windows hold it anyway.
  Spheres spheres;
};

Prospect prospect_of(const EventCharacter& character, const Track& track, const Calendar& calendar);

/// The promise, were the two topics as far apart as can be.
inline float most_promise(const Prospect& antecedent, const Prospect& consequent, std::uint32_t support) {
  return antecedent.as_antecedent * static_cast<float>(support) * consequent.as_consequent;
}

/// From 0 to 1.
inline float promise(const Prospect& antecedent, const Prospect& consequent, std::uint32_t support) {
  const float distance = 0.4F + 0.6F * topic_distance(antecedent.spheres, consequent.spheres);
  return most_promise(antecedent, consequent, support) * distance;
}

}  // namespace portent
