#pragma once

#include "tables/frame_writer.hpp"
#include "meaning/statements.hpp"
#include "store/options.hpp"

namespace portent {

struct ExtractCounts {
  std::size_t posts = 0;
  std::size_t posts_without_event = 0;
  std::size_t events = 0;
  std::size_t not_happened = 0;
  std::size_t not_tellable = 0;  ///< Of those that happened.
};

/// Reads the clauses of every post.
Draft draft_posts(const Knowledge& knowledge, const Records& posts, bool keep_wordings, Progress& progress);

ExtractCounts count_statements(const Records& posts, const Statements& statements);

/// Writes the table of `portent extract`. `first_post` is the position of these posts in the whole archive.
void write_statements(const Knowledge& knowledge, const Records& posts, const Statements& statements,
                      std::size_t first_post, FrameSink& sink, Progress& progress);

struct Extracted {
  std::vector<InputSummary> inputs;
  ExtractCounts counts;
  std::size_t outside_period = 0;
};

/// `portent extract`.
Extracted extract_events(const std::vector<Source>& sources, const Options& options, FrameSink& sink,
                         Progress& progress);

}  // namespace portent
