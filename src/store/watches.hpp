#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/clock.hpp"

namespace portent {

/// A claim that a user saved. It holds words and times, and no rows or ticks, so it holds in every run.
struct Watch {
  std::int64_t number = 0;
  std::string antecedent;  ///< With no `consequent`, the whole claim.
  std::string consequent;
  std::string within;
  std::vector<std::string> series;
  std::string series_time;
  bool may_read_files = false;
  TickLength usual_reach;  ///< The study's window then, for a claim that names none.

  Seconds seen_until = 0;    ///< The end of the last tick of news when it was named.
  std::string sentence;      ///< The claim as it was read then.
  std::string first_record;  ///< The record that suggested it, in words.
  std::string first_verdict;

  std::set<std::string> told;  ///< The ids of the alerts that have been given as new.
};

struct Watches {
  std::vector<Watch> list;
  std::int64_t last_number = 0;  ///< None is used twice, since feed readers remember them.
};

/// A folder without the file has none.
Watches read_watches(const std::filesystem::path& folder);

/// Lets `change` alter them and stores them, with no other writer in between.
void change_watches(const std::filesystem::path& folder, const std::function<void(Watches&)>& change);

}  // namespace portent
