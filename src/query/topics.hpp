#pragma once

#include <set>
#include <span>

#include "rank/character.hpp"
#include "store/study.hpp"

namespace portent {

/// In alphabetical order.
std::set<std::string_view> topic_names();

/// `--topic` and `--without`.
class TopicFilter {
 public:
  /// Each text may list several, apart by commas. Throws UsageError for an unknown one.
  TopicFilter(std::span<const std::string> kept, std::span<const std::string> left_out);

  bool empty() const { return kept_ == 0 && left_out_ == 0; }
  bool admits(const Study& study, EventId antecedent, EventId consequent) const;

 private:
  Spheres kept_;
  Spheres left_out_;
};

}  // namespace portent
