#pragma once

#include <functional>

#include "query/claim_window.hpp"
#include "query/same_one.hpp"

namespace portent {

/// What a user brings to a question besides its words.
struct OwnData {
  std::vector<std::string> series;  ///< NAME=FILE each.
  std::string series_time;
  bool may_read_files = false;  ///< For `dates:FILE`. A server must not.
};

/// "Whenever this happens, that follows". The events are in the user's words, as count_event() takes them.
struct Claim {
  std::string antecedent;  ///< Each time that it happens is a trial.
  std::string consequent;  ///< The same words for an event that follows itself.
  ClaimWindow window;
  bool expects_absence = false;
  std::uint32_t run_length = 2;  ///< Of an event that follows itself.
  std::optional<SameOne> same_one;
  std::optional<int> first_year;  ///< Of the trials.
  std::optional<int> last_year;
  std::vector<std::string> remarks;  ///< On words that were understood, and change no count.
  OwnData own;
};

/// Whether a text is an event's own name, to be taken as it stands.
using IsEventName = std::function<bool(std::string_view)>;

/// From what a user gave. With no `consequent`, the `antecedent` is a whole claim, in any form of docs/claims.md.
/// `within` overrules its window. Throws UsageError, naming the word, for what cannot be honoured.
Claim parse_claim(std::string_view antecedent, std::string_view consequent = "", std::string_view within = "",
                  const IsEventName& is_name = {});

}  // namespace portent
