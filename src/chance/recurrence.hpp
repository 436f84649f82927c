#pragma once

#include "chance/timing.hpp"

namespace portent {

/// Whether an event comes in runs of `length`: a hit is a trial with `length` − 1 other happenings in its window, whose
/// unit must be ticks. Luck is what the same happenings would give if each tick were independent of the next, at the
/// rates of the weeks around or of the whole archive. So the runs themselves do not raise it.
Timing test_recurrence(const Calendar& calendar, const TimingTest& test, std::uint32_t length,
                       std::vector<Moment> moments);

}  // namespace portent
