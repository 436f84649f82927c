#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace portent {

struct TopQuery {
  std::optional<std::int64_t> limit;  ///< 20; with `max_q` or by link, all.
  std::string by = "sensation";
  std::string antecedent;  ///< With either of these, q-values allow for the narrower search.
  std::string consequent;
  std::optional<double> max_q;
  bool hide_follow_ups = false;
  std::string model;                 ///< A file to rank by, in place of the study's ranker.
  std::vector<std::string> topics;   ///< One of the two events must touch one of these, if any are given.
  std::vector<std::string> without;  ///< Neither may touch any of these.
};

/// Throws UsageError for an option that is out of range.
void check_top_query(const TopQuery& query);

}  // namespace portent
