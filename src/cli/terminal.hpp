#pragma once

#include <functional>
#include <string>

#include "core/progress.hpp"

namespace portent {

/// Runs a job with its progress shown on standard error, if that is a terminal. The first Ctrl-C asks the job to stop,
/// so that it can tidy up; a second ends the program.
void with_progress(const std::function<void(Progress&)>& job);

/// Write to standard output and standard error, clearing the progress display first.
void print(const std::string& text);
void note(const std::string& text);
bool output_is_terminal();
bool notes_reach_terminal();

}  // namespace portent
