#pragma once

#include <atomic>
#include <cstdint>

#include "core/error.hpp"

namespace portent {

/// How far a job is. Workers write it from any thread; a shell polls it, and may ask the job to stop.
class Progress {
 public:
  /// `stage` must be a literal. A `total` of 0 means unknown.
  void begin(const char* stage, std::uint64_t total = 0) {
    done_ = 0;
    total_ = total;
    stage_ = stage;
    advance(0);
  }

  /// Throws Interrupted after stop(), so long loops should call it every few milliseconds.
  void advance(std::uint64_t steps) {
    if (stopped_) throw Interrupted();
    done_ += steps;
  }

  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_; }
  const char* stage() const { return stage_; }
  std::uint64_t done() const { return done_; }
  std::uint64_t total() const { return total_; }

 private:
  std::atomic<const char*> stage_{""};
  std::atomic<std::uint64_t> done_{0};
  std::atomic<std::uint64_t> total_{0};
  std::atomic<bool> stopped_{false};
};

}  // namespace portent
