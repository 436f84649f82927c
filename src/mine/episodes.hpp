#pragma once

#include <cstdint>
#include <vector>

#include "core/ids.hpp"

namespace portent {

constexpr std::int64_t kMaxInterval = 1'000'000'000'000;

/// a → b is frequent when it has `min_sup` minimal occurrences [s, t] with 0 < t − s < `max_interval`.
struct Thresholds {
  std::uint32_t min_sup = 3;
  std::int64_t max_interval = 7;

  /// The greatest lag.
  std::int64_t reach() const { return max_interval - 1; }
};

struct Episode {
  EventId antecedent;
  EventId consequent;
  std::uint32_t support;

  bool operator==(const Episode&) const = default;
};

/// The events [first, end).
struct EventRange {
  EventId first;
  EventId end;
};

}  // namespace portent
