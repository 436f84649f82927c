#include "query/summary.hpp"

#include "core/text.hpp"
#include "query/lookup.hpp"

namespace portent {
namespace {

constexpr std::uint64_t kFewEpisodes = 3000;

}  // namespace

std::string luck_summary(const Manifest& manifest) {
  if (!manifest.luck.notice.empty() || manifest.found.episodes == 0) return manifest.luck.notice;
  const std::size_t count = manifest.found.beat_luck;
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
