#pragma once

#include <filesystem>
#include <vector>

#include "core/ids.hpp"

namespace portent {

class ParquetFile;

/// What the two events of an episode must have in common.
enum class Sharing : std::uint8_t { Nothing, Participant, Country };

/// An episode that stands out in one of a run's searches.
struct LinkWording {
  EventId antecedent;
  EventId consequent;
  std::int64_t reach;
  Sharing sharing = Sharing::Nothing;
  double q_value = 1;
  /// The q-value over the larger of the p-value and the direction's; 0 in the study's own search, which has its Judge.
  double allowance = 0;
  std::uint32_t link = 0;  ///< The wordings of one link have one number, and the most telling comes first.
  bool follow_up = false;
};

void write_links(const std::filesystem::path& folder, const std::vector<LinkWording>& wordings);
std::vector<LinkWording> read_links(const ParquetFile& file);

}  // namespace portent
