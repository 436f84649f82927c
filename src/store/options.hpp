#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ingest/records.hpp"
#include "meaning/corrections.hpp"
#include "mine/episodes.hpp"

namespace portent {

/// The options that the commands share, as the user gave them. Each shell fills this in; the library checks it.
/// Each member has a row in option_table().
struct Options {
  std::optional<std::int64_t> min_sup;  ///< 3, unless `--top` makes it needless.
  std::int64_t max_interval = Thresholds{}.max_interval;
  std::string tick;
  std::string timezone = "UTC";
  std::string date_order;
  std::string from;
  std::string to;
  std::string time_column;
  std::string text_column;
  std::string weight_column;
  std::string event_column;
  std::int64_t max_skipped = kMaxSkipped;
  std::vector<std::string> columns;
  std::string encoding;
  std::string format;
  std::vector<std::string> series;  ///< NAME=FILE each.
  std::string series_time;
  std::string kb;
  std::string corrections;
  std::string model;

  Thresholds thresholds(std::uint32_t default_min_sup = Thresholds{}.min_sup) const;
  InputOptions input() const;
  /// Of a study's settings, which always name the tick.
  Clock clock() const { return {parse_tick_length(tick), Zone(timezone)}; }
  Knowledge knowledge() const { return load_knowledge(kb, corrections); }
};

/// Runs a command on at most `threads` threads; 0 means all.
void run_on_threads(std::int64_t threads, const std::function<void()>& job);

std::vector<Source> file_sources(const std::vector<std::string>& paths);

/// The files among the sources.
std::vector<std::string> source_paths(const std::vector<Source>& sources);

}  // namespace portent
