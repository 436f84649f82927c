#pragma once

#include "query/claim_window.hpp"

namespace portent {

/// A sentence as its two events.
struct ClaimSides {
  Spoken first;  ///< The one on trial.
  Spoken second;
  ClaimWindow::Side side = ClaimWindow::Side::After;
  bool is_same_day = false;
  bool is_denied = false;  ///< "Does not cause".
  std::string cause;       ///< The word that claims one.
};

/// Of words without their window. In a question such as "does the Dow fall", the first verb is bare. Nothing if they
/// tell only one event.
std::optional<ClaimSides> split_claim(const Spoken& words, bool is_question);

}  // namespace portent
