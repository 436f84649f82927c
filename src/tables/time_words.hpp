#pragma once

#include <cstdint>
#include <string_view>

#include "core/zone.hpp"

namespace portent {

struct TimeWord {
  enum class Kind : std::uint8_t { Filler, Month, Offset, Region };
  Kind kind = Kind::Filler;
  std::int64_t value = 0;  ///< The month from 1, or the offset in seconds.
  std::string_view region;
};

/// What a word in lower case means in a written time; null if nothing.
const TimeWord* find_time_word(std::string_view word);

/// The zone of a word that names a region.
const Zone& region_zone(const TimeWord& word);

}  // namespace portent
