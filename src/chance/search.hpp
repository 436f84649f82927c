#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chance/calendar.hpp"
#include "chance/calibration.hpp"
#include "core/progress.hpp"
#include "core/sequence.hpp"
#include "mine/mine.hpp"

namespace portent {

constexpr std::size_t kShifts = 20;

struct Finding {
  EventId antecedent;
  EventId consequent;
  double statistic;

  bool operator==(const Finding&) const = default;
};

/// The pairs that passed the gate, strongest first, and what luck gives in the same search.
struct Search {
  Calibration calibration;
  std::vector<Finding> findings;

  /// Joins another share of the same search.
  void add(const Search& part);
  void sort();
};

/// Tries every pair of the sequence's events, and repeats that with the consequents shifted by whole weeks.
Search search_all(const Sequence& sequence, const Calendar& calendar, std::uint32_t min_sup, Progress& progress,
                  Share share = {});

/// The same for the pairs of some antecedents and some consequents, where at least one list is short.
Search search_among(const Sequence& sequence, const Calendar& calendar, std::uint32_t min_sup,
                    std::span<const EventId> antecedents, std::span<const EventId> consequents);

}  // namespace portent
