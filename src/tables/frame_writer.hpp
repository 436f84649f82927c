#pragma once

#include <filesystem>
#include <functional>
#include <memory>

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

/// A .csv, .jsonl or .parquet file, by its extension. An empty path is CSV on standard output.
/// With `durable`, finish() waits for the disk.
std::unique_ptr<FrameSink> open_output(const std::filesystem::path& path, bool durable = false);

/// Appends the frames to a list.
std::unique_ptr<FrameSink> gather_frames(std::vector<Frame>& frames);

void write_frame(const std::filesystem::path& path, Frame frame);

/// CSV in which no text can run as a spreadsheet's formula.
std::string to_csv(const Frame& frame);

}  // namespace portent
