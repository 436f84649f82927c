#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/zone.hpp"

// Days that superstitions name and that no headline need report: full moons, new moons and Fridays the 13th.
namespace portent {

/// The name of the day that these words mean, if any.
std::optional<std::string_view> almanac_day(std::string_view words);

/// The times from `first` to `last` of the day of this name. A moon's is right to a few minutes.
std::vector<Seconds> almanac_times(std::string_view name, Seconds first, Seconds last, const Zone& zone);

}  // namespace portent
