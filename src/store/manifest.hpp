#pragma once

#include <string>
#include <variant>
#include <vector>

#include "chance/calibration.hpp"
#include "core/clock.hpp"
#include "store/options.hpp"

namespace portent {

constexpr int kStudyFormat = 2;

/// A tick as users see it: a date, a time, or a plain integer.
using TickLabel = std::variant<std::string, std::int64_t>;

inline TickLabel tick_label(const Clock& clock, Tick tick) {
  return clock.dated() ? TickLabel(clock.label(tick)) : TickLabel(clock.start(tick));
}

struct IntakeCounts {
  std::size_t posts = 0;
  std::size_t posts_without_event = 0;
  std::size_t events = 0;
  std::size_t not_happened = 0;
  std::size_t not_tellable = 0;  ///< Of those that happened.
  std::size_t outside_period = 0;
};

/// What a command read, and what came of it.
struct Intake {
  std::vector<InputSummary> inputs;
  IntakeCounts counts;

  std::size_t skipped() const {
    std::size_t rows = 0;
    for (const InputSummary& input : inputs) rows += input.skipped.size();
    return rows;
  }
  std::size_t repeated() const {
    std::size_t rows = 0;
    for (const InputSummary& input : inputs) rows += input.repeated;
    return rows;
  }
};

struct EpisodeCounts {
  std::size_t basic_events = 0;
  std::size_t frequent_events = 0;
  std::uint64_t episodes = 0;
  std::size_t beat_luck = 0;  ///< In the study's own window, and in every wording.
  std::size_t links = 0;      ///< Distinct findings of all searches, less the follow-ups.
  std::size_t follow_ups = 0;
};

/// The search through all pairs.
struct LuckSearch {
  Gate gate;
  std::uint32_t shifts = 0;
  double pairs = 0;
  std::string notice;  ///< Why the archive cannot be judged; empty if it can.
  double direction_allowance = kLeastDirectionAllowance;
};

/// What a run tells its user of the study that was in the folder before.
struct Replacement {
  std::string summary;            ///< Empty if there was none.
  std::vector<std::string> kept;  ///< What was taken over or set aside, so as not to lose it.
};

/// What a study says of itself.
struct Manifest {
  int format = kStudyFormat;  ///< That of its files.
  std::string portent_version = PORTENT_VERSION;
  Options settings;
  TickLabel first;
  TickLabel last;
  bool has_all_posts = false;  ///< With their readings.
  Intake intake;
  EpisodeCounts found;
  std::vector<std::string> notices;
  std::vector<std::string> sources;  ///< As the user gave them.
  LuckSearch luck;
  Replacement replacement;  ///< Not stored.
};

}  // namespace portent
