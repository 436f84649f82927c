#pragma once

#include <cstdint>

#include "ontology/event.hpp"

namespace portent {

/// The spheres of life that an event touches (sport, law ...) in the low half, and their realms in the high half.
using Spheres = std::uint32_t;

/// How an event strikes a reader, from its words alone. The numbers run from 0 to 1.
struct EventCharacter {
  float drama;
  float concreteness;
  float fame;  ///< Of its best-known name.
  Spheres spheres;

  float appeal() const { return drama * concreteness; }
};

/// By the word lists in data/rank. A bare name is middling, and of no sphere.
EventCharacter character_of(const Knowledge& knowledge, const Event& event);

/// The bit of one sphere of data/rank/spheres.tsv, without its realm; 0 if there is none of that name.
Spheres sphere_named(std::string_view name);

/// 0 where the two share a sphere, 1 where not even a realm, and otherwise or where one has none, a half.
inline float topic_distance(Spheres a, Spheres b) {
  const Spheres shared = a & b;
  if ((shared & 0xffff) != 0) return 0;
  return shared != 0 || a == 0 || b == 0 ? 0.5F : 1;
}

}  // namespace portent
