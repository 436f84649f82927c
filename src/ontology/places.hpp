#pragma once

#include <optional>
#include <string_view>

namespace portent {

/// Where a place lies. Names are as name_key() spells them; a part that does not apply is empty.
struct Location {
  std::string_view place;   ///< Its usual name.
  std::string_view region;  ///< The state or the like between it and its country.
  std::string_view country;
  std::string_view continent;
};

std::optional<Location> find_location(std::string_view name);

}  // namespace portent
