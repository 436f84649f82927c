#include "query/summary.hpp"

#include <absl/strings/str_cat.h>

#include "core/text.hpp"
#include "query/lookup.hpp"

namespace portent {
namespace {

constexpr std::uint64_t kFewEpisodes = 3000;

}  // namespace

std::string luck_summary(const Manifest& manifest) {
  if (!manifest.luck.notice.empty() || manifest.found.episodes == 0) return manifest.luck.notice;
  const EpisodeCounts& found = manifest.found;
  if (const std::size_t findings = found.links + found.follow_ups) {
    return absl::StrCat(counted(findings, "distinct finding"), findings == 1 ? " beats" : " beat", " luck",
                        found.follow_ups == 0 ? ""
                                              : absl::StrCat(": ", counted(found.links, "link"), " and ",
                                                             counted(found.follow_ups, "follow-up"), " within a story"),
                        ". Chance can explain the rest.");
  }
  // An older study has counted only wordings.
  const std::size_t count = found.beat_luck;
  if (count == 0) return "None beats luck, so read these as coincidences.";
  return with_commas(count) + (count == 1 ? " beats" : " beat") + " luck; chance can explain the rest.";
}

bool is_thin(const Manifest& manifest) {
  return manifest.intake.counts.posts > 0 && manifest.found.episodes < kFewEpisodes;
}

std::vector<History> rare_events(const Study& study, const TopQuery& query) {
  std::vector<History> rare;
  for (const std::string& text : {query.antecedent, query.consequent}) {
    if (text.empty()) continue;
    History history = look_up_event(study, text);
    if (history.ticks.size() < study.thresholds().min_sup) rare.push_back(std::move(history));
  }
  return rare;
}

}  // namespace portent
