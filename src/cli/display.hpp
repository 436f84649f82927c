#pragma once

#include <chrono>
#include <string>

#include "tables/frame.hpp"
#include "ingest/records.hpp"
#include "store/json.hpp"

// Results and summaries as a person reads them in a terminal.
namespace portent {

/// The rows of `portent top`.
std::string episodes_text(const Frame& episodes);

/// The result of `portent explain`.
std::string explanation_text(const Json& explanation);

/// Says on standard error which columns were chosen, and which rows were skipped. `inputs` is as inputs_json gives it.
void note_inputs(const Json& inputs);

/// The part of a summary about posts and their events. `counts` has the keys of a study's counts.
std::string events_summary(const Json& counts);

class Stopwatch {
 public:
  std::string elapsed() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace portent
