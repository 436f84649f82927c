#pragma once

#include <string>
#include <string_view>

#include "ontology/event.hpp"

namespace portent {

/// An event with the way down the ontology to each of its terms: `die|Agent/Person/Artist/|`. An event's lineage begins
/// part by part like those of the narrower events that it covers.
std::string lineage(const Knowledge& knowledge, const Event& event);

/// A lineage, taken apart. It refers to the text that it was made from.
struct Kinship {
  std::string_view happening;  ///< The verb, or the first of those that tell of one happening with it.
  std::string_view theme;      ///< The first of the verbs that read like it.
  std::string_view subject;
  std::string_view object;
  std::string_view verb;

  explicit Kinship(std::string_view lineage);
  bool operator==(const Kinship&) const = default;

  /// Whether the two can tell of one happening, under broader or narrower classes or in other words.
  bool is_kin(const Kinship& other) const;
};

}  // namespace portent
