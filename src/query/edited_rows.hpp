#pragma once

#include "store/study.hpp"

namespace portent {

/// Gives the rows of an episode table whose events the user has edited the figures that `explain` gives. Their order
/// stays the run's.
void recount_edited_rows(const Study& study, Frame& rows);

}  // namespace portent
