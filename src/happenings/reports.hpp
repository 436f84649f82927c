#pragma once

#include "core/zone.hpp"
#include "happenings/alignment.hpp"

namespace portent {

/// A post that may tell of the sought event.
struct Report {
  Alignment alignment;
  Seconds time;
  std::int32_t day;
  float news;          ///< The chance that it reports that the event has just happened.
  float follow_up;     ///< The chance that it only refers to a recent one.
  float news_by_cues;  ///< Before any close reading.
  WordVector rest;     ///< The gist of its other words.

  PostId post() const { return alignment.post; }
  bool is_possible() const { return news >= 0.12F || news + follow_up >= 0.3F; }
};

Report judge_post(const Sought& sought, PostId post, const Zone& zone);

/// By day, and then the likeliest first.
void sort_reports(std::vector<Report>& reports);

/// Judges the candidates by their cues, and keeps those that are possible, sorted.
std::vector<Report> find_reports(const Sought& sought, const Zone& zone);

}  // namespace portent
