#pragma once

#include "chance/timing.hpp"
#include "query/phrasing.hpp"

namespace portent {

/// When a claim says that the second event comes, before any study's ticks are known.
struct ClaimWindow {
  enum class Side : std::uint8_t { After, Before, Around };

  std::optional<TickLength> nearest;   ///< Without one, the next tick.
  std::optional<TickLength> farthest;  ///< Without one, the study's. 0 is the same day.
  Side side = Side::After;
  bool in_trading_days = false;
  std::string words;  ///< As given; empty if the claim names no length.
};

/// Takes the first phrase such as "within two days" out of the words. "On the same day as" leaves a "when".
std::optional<ClaimWindow> take_window(Spoken& words);

/// `--within`: "2d", "0d", "3d..5d", or words such as "a week later".
ClaimWindow parse_window(std::string_view text);

bool is_time_unit(std::string_view word);

/// In a study's ticks. Throws UsageError if it does not fit them.
LagWindow lag_window(const ClaimWindow& window, const Clock& clock, std::int64_t usual_reach);

/// "within 6 days", "6 to 8 days earlier": words that take_window() reads as the same window.
std::string window_words(const LagWindow& window, const Clock& clock);

}  // namespace portent
