#pragma once

#include <functional>

#include "tables/frame.hpp"

namespace portent {

/// Where a stream of frames with the same columns goes. There is always at least one frame, perhaps with no rows.
class FrameSink {
 public:
  virtual ~FrameSink() = default;
  /// Does the costly part, from any thread. What it returns must be called one at a time, in the frames' order.
  virtual std::function<void()> prepare(Frame frame) = 0;
  /// Without this call, nothing is left behind.
  virtual void finish() = 0;

  void write(Frame frame) { prepare(std::move(frame))(); }
};

}  // namespace portent
