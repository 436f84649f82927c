#pragma once

#include "pipeline/extraction.hpp"
#include "tables/frame_writer.hpp"

namespace portent {

/// Writes the table of `portent extract`. `first_post` is the position of these posts in the whole archive.
void write_statements(const Knowledge& knowledge, const Records& posts, const Statements& statements,
                      std::size_t first_post, FrameSink& sink, Progress& progress);

/// `portent extract`.
Intake extract_events(const std::vector<Source>& sources, const Options& options, FrameSink& sink, Progress& progress);

}  // namespace portent
