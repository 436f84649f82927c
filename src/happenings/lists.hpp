#pragma once

#include <string_view>

namespace portent {

/// The short lists of data/happenings/lists.tsv, whose header says what each is for.
enum class List {
  Joins,
  Light,
  Occurs,
  Empty,
  Refused,
  Kills,
  Killed,
  About,
  Age,
  Percent,
  Quake,
  Comparison,
  Upper,
  Strict,
  Fatal,
  Lately
};

bool is_listed(List list, std::string_view lemma);

/// The value of "twelve" or "hundred"; 0 for a word that is no number.
double spelt_number(std::string_view lemma);

}  // namespace portent
