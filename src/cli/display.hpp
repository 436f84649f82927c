#pragma once

#include <chrono>
#include <string>

#include "query/explain.hpp"
#include "tables/frame.hpp"

// Results and summaries as a person reads them in a terminal.
namespace portent {

/// The rows of `portent top`.
std::string episodes_text(const Frame& episodes);

/// The result of `portent explain`.
std::string explanation_text(const Explanation& explanation);

/// Its start: how the claim was read, the verdict and the edits.
std::string verdict_text(const Explanation& explanation);

std::string edit_text(const Edit& edit);
void note_edits(std::span<const Edit> edits);

/// Says on standard error which columns were chosen, and which rows were skipped.
void note_inputs(const std::vector<InputSummary>& inputs);

/// The part of a summary about posts and their events.
std::string events_summary(const Intake& intake);

class Stopwatch {
 public:
  std::string elapsed() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace portent
