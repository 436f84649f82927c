#pragma once

#include <cstdint>
#include <string_view>

namespace portent {

/// A set of the traits below. The word lists name them in lower case, and their headers define them.
using Traits = std::uint32_t;

namespace trait {
enum : Traits {
  // Of nouns.
  kPlural = 1U << 0,
  kMass = 1U << 1,
  kDefinite = 1U << 2,
  kMeasure = 1U << 3,
  kHazard = 1U << 4,
  kViolence = 1U << 5,
  kJob = 1U << 6,
  kPrize = 1U << 7,
  kContest = 1U << 8,
  kAmount = 1U << 9,
  kCrowd = 1U << 10,
  kTitle = 1U << 11,
  kSuffix = 1U << 12,
  kProxy = 1U << 13,
  kDemonym = 1U << 14,
  kOffice = 1U << 15,
  kLongTime = 1U << 16,
  // Of verbs.
  kAlone = 1U << 17,
  kSomeone = 1U << 18,
  kSomething = 1U << 19,
  kPatient = 1U << 20,
  kCasualty = 1U << 21,
  kSited = 1U << 22,
  kWhole = 1U << 23,
  kOutcome = 1U << 24,
  // Of both.
  kGossip = 1U << 25,
  kVague = 1U << 26,
  // Of a subject or an object.
  kNamed = 1U << 27,
  kPresent = 1U << 28,
  kConcrete = 1U << 29,  ///< A name, or a noun with a class.
  // Of a word.
  kListed = 1U << 30,  ///< From the model-written lists, not from WordNet.
  kKnown = 1U << 31,   ///< From either.
};
}  // namespace trait

/// The trait of this name; 0 for "-".
Traits find_trait(std::string_view name);

/// Whether a reader could put an event with such parts in a sentence, and say whether it happened that day.
bool is_tellable(Traits subject, Traits verb, Traits object);

}  // namespace portent
