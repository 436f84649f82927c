#pragma once

#include <filesystem>
#include <memory>

#include "tables/frame_sink.hpp"

namespace portent {

/// A .csv, .jsonl or .parquet file, by its extension. An empty path is CSV on standard output.
/// With `durable`, finish() waits for the disk.
std::unique_ptr<FrameSink> open_output(const std::filesystem::path& path, bool durable = false);

/// Appends the frames to a list.
std::unique_ptr<FrameSink> gather_frames(std::vector<Frame>& frames);

void write_frame(const std::filesystem::path& path, Frame frame);

/// CSV for a spreadsheet: no text can run as a formula, and a byte-order mark tells Excel that it is UTF-8.
std::string to_csv(const Frame& frame);

}  // namespace portent
