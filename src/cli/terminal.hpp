#pragma once

#include <functional>

#include "core/progress.hpp"

namespace portent {

/// Runs a job with its progress shown on standard error, if that is a terminal. The first Ctrl-C asks the job to stop,
/// so that it can tidy up; a second ends the program.
void with_progress(const std::function<void(Progress&)>& job);

}  // namespace portent
