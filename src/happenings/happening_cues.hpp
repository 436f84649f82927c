#pragma once

#include "happenings/care.hpp"
#include "happenings/grouping.hpp"

namespace portent {

/// All that was found of one event, as the setting in which each of its happenings is judged.
class Timeline {
 public:
  Timeline(const Sought& sought, std::span<const Report> reports, std::span<const Coverage> coverages, Care care);

  /// For whether the coverage is of a real occurrence, and its lead the first report of it.
  Cues cues(const Coverage& coverage) const;

 private:
  struct Day {
    std::int32_t day;
    float stir_before = 0;  ///< The chances of all earlier days' reports, added up.
    float best_news = 0;
  };

  /// The share of the event's words, each by its rarity, that these reports have in so many words.
  float literal_share(std::span<const Report* const> reports) const;
  void add_wording(Cues& cues, const Coverage& coverage) const;
  std::span<const Day> days_between(std::int32_t first, std::int32_t last) const;
  float stir(std::int32_t first, std::int32_t last) const;
  float best_news(std::int32_t first, std::int32_t last) const;

  const Sought& sought_;
  Care care_;
  std::vector<float> rarities_;  ///< By slot; they add up to 1.
  std::vector<Day> days_;        ///< With one more that ends the last.
  float usual_news_ = 0;         ///< Of the surest leads.
  float usual_stir_ = 0;         ///< Of their coverage.
  float usual_literal_ = 0;      ///< Their literal share.
  float sure_share_ = 0;         ///< Of the leads.
};

}  // namespace portent
