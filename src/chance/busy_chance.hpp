#pragma once

namespace portent {

/// A window's chance where it holds `busy` times the usual news: 1 − (1 − chance)^busy, to second order in the odds,
/// since a power would take most of the search's time.
inline double busy_chance(double chance, double busy) {
  const double factor = busy * (1 + chance * (busy - 1) / 2);
  return chance * factor / (1 + chance * (factor - 1));
}

}  // namespace portent
