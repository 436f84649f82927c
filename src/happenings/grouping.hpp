#pragma once

#include "happenings/pair_cues.hpp"

namespace portent {

/// On how many days an event is in the news in the weeks around a day, the nearest days aside.
class NewsDays {
 public:
  explicit NewsDays(std::span<const Report> reports);
  int near(std::int32_t day) const;

 private:
  std::vector<std::int32_t> days_;
};

/// The reports of one happening, in the order in which they were given.
struct Coverage {
  std::vector<const Report*> reports;
  const Report* lead;           ///< The first that is sure enough to date it.
  bool breaks_silence = false;  ///< No report of the weeks before has its names or its places.
  float likeness = 0;           ///< The chance that its first report was of an earlier happening after all.
  /// Since a sure report last had one of its first report's names, and since one had all of them. -1 if none has.
  std::array<int, 2> days_since_named{-1, -1};

  /// Whether any of its reports has a word for the slot.
  bool shows(std::size_t slot) const;
};

/// Puts each report, in order, with the recent happening that it is likeliest to be of, or starts a new one.
std::vector<Coverage> group_reports(const Sought& sought, std::span<const Report> reports);

}  // namespace portent
