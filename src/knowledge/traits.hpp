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
  // Of verbs.
  kAlone = 1U << 15,
  kSomeone = 1U << 16,
  kSomething = 1U << 17,
  kPatient = 1U << 18,
  kCasualty = 1U << 19,
  kSited = 1U << 20,
  // Of both.
  kVague = 1U << 21,
  kListed = 1U << 22,  ///< From the model-written lists, not from WordNet.
  kKnown = 1U << 23,   ///< From either.
  // Of a subject or an object.
  kPresent = 1U << 24,
  kConcrete = 1U << 25,  ///< A name, or a noun with a class.
};
}  // namespace trait

/// The trait of this name, or 0.
Traits find_trait(std::string_view name);

/// Whether a reader could put an event with such parts in a sentence, and say whether it happened that day.
bool is_tellable(Traits subject, Traits verb, Traits object);

}  // namespace portent
