#pragma once

#include "core/zone.hpp"
#include "happenings/alignment.hpp"

namespace portent {

/// A post that may tell of the sought event.
struct Report {
  Alignment alignment;
  Seconds time;
  std::int32_t day;
  float news;       ///< The chance that it reports that the event has just happened.
  float follow_up;  ///< The chance that it only refers to a recent one.
  WordVector rest;  ///< The gist of its other words.

  PostId post() const { return alignment.post; }
};

Report judge_post(const Sought& sought, PostId post, const Zone& zone);

/// Judges the candidates, and keeps those that are not ruled out, in order of their days and then the likeliest first.
std::vector<Report> find_reports(const Sought& sought, const Zone& zone);

}  // namespace portent
