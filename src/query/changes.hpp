#pragma once

#include "store/study.hpp"

namespace portent {

struct NewHappening {
  std::string time;
  std::string event;  ///< In words.
  std::string text;   ///< Of the post that tells it best.
  std::string link;
};

/// An episode that has come to beat luck, or no longer does.
struct MovedEpisode {
  std::string antecedent;
  std::string consequent;
  std::string sentence;
  std::string_view before;  ///< The verdict; empty if the episode was not among the leading ones.
  std::string_view now;
  double q_value;  ///< NaN if it no longer is. The sentence then has the earlier counts.
};

struct StudyChanges {
  std::size_t occurrences = 0;           ///< New ones of frequent events. One happening may be that of many.
  std::vector<NewHappening> happenings;  ///< The weightiest of them, each once.
  std::vector<MovedEpisode> new_links;   ///< The strongest first.
  std::vector<MovedEpisode> lost_links;
};

/// What a study has that an earlier one of the same ticks lacks. Only happenings from `since` on are new.
StudyChanges changes_between(const Study& earlier, const Study& now, Tick since);

}  // namespace portent
