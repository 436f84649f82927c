#pragma once

#include <string>
#include <string_view>

#include "ontology/traits.hpp"

namespace portent {

/// A common noun after merging: "quakes" and "temblor" both give "earthquake".
struct Noun {
  std::string_view name;
  std::string_view class_name;  ///< Empty where it has none.
  Traits traits = 0;
};

/// The noun that lower-case `words` stand for, in the singular or the plural; null if none.
const Noun* find_noun(std::string_view words);

/// The same, for the singular alone.
const Noun* find_singular_noun(std::string_view words);

/// Whether another noun before the word makes it something else: a "rate" is an interest rate, but not a "birth rate".
bool merges_only_alone(std::string_view word);

std::string plural_of(std::string_view noun);

/// The country of a lower-case demonym such as "syrian"; empty if it is none.
std::string_view country_of(std::string_view demonym);

/// A word with the ending of a regular plural or third person: "flies", "crashes", "wins".
std::string with_s(std::string_view word);

}  // namespace portent
