#pragma once

#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/given_events.hpp"
#include "ingest/period.hpp"
#include "tables/content.hpp"

namespace portent {

constexpr std::size_t kMaxPostBytes = 100'000;
/// In per cent of a file's rows. More mean that it was misread rather than blemished.
constexpr std::int64_t kMaxSkipped = 5;

struct InputOptions {
  std::string time_column;
  std::string text_column;
  std::string weight_column;
  std::vector<std::string> columns;  ///< For files without a header.
  std::string encoding;
  TimeOptions time;
  std::string from;  ///< The first and last date to keep. Without them, an archive's stray dates are skipped.
  std::string to;
  std::string event_column;
  std::int64_t max_skipped = kMaxSkipped;
  std::optional<Format> format;  ///< Overrules what the content suggests.

  /// What the whole archive decides, where only a part of it is being read.
  struct Whole {
    Period core;
    bool has_many_files = false;
  };
  std::optional<Whole> part_of;
};

/// What a command needs of its inputs.
enum class Need : std::uint8_t {
  Posts,    ///< Times and texts.
  Events,   ///< Times and event names, and nothing else.
  Archive,  ///< Either, with all that a study shows, less stray dates and events that are not tellable.
};

/// What was read from one input.
struct InputSummary {
  std::string name;
  std::size_t rows = 0;                                      ///< Not counting blank ones.
  std::vector<std::pair<std::string, std::string>> columns;  ///< Each role, and the column chosen for it.
  std::vector<Skipped> skipped;
  std::vector<std::pair<std::string, std::string>> rivals;  ///< Columns that could have had a role.
  std::optional<ShownPeriod> period;                        ///< Of the rows that were kept.
  std::size_t repeated = 0;                                 ///< Rows that an earlier input holds too.
  std::string left_out;      ///< Why it was not read, for a file in a folder that is no data.
  std::uint32_t digest = 0;  ///< Of its rows, to know it again under any name; 0 if none was taken.
  std::function<std::string(std::size_t)> locate;  ///< Of a usable row, while the inputs are being read.
};

/// The usable rows of some inputs. Each vector has a value a row, or is empty where nothing needs or gives it.
struct Records {
  bool are_events = false;
  bool dated = true;  ///< Otherwise times are plain integers.
  std::vector<Seconds> time;
  std::vector<float> weight;
  std::vector<std::string_view> text;
  std::vector<std::string_view> source;
  std::vector<std::string_view> link;
  std::vector<std::string_view> given_id;  ///< The platform's own, while several inputs are being joined.

  std::vector<EventId> event;
  GivenEvents events;

  std::size_t not_happened = 0;  ///< Rows of `portent extract` that were left out for their mode.
  std::size_t not_tellable = 0;
  std::size_t outside_period = 0;
  std::vector<InputSummary> inputs;
  std::vector<std::shared_ptr<const void>> memory;

  std::size_t size() const { return time.size(); }
  /// Keeps the rows for which `keep(row)`.
  void filter(const std::function<bool(std::size_t)>& keep);
};

/// Those of several inputs as one. It empties `parts`.
Records join_records(std::vector<Records>& parts);

/// The clock for these records: `--tick` as given, else a day, else one step of their integers.
Clock clock_for(const Records& records, const TimeOptions& options);

/// Throws where the skipped rows, less `excused` of them, are more than `percent` of all.
void refuse_many_skipped(const InputSummary& input, std::int64_t percent, std::size_t excused = 0);

}  // namespace portent
