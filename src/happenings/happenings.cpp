#include "happenings/happenings.hpp"

#include <algorithm>
#include <cmath>

#include "happenings/amounts.hpp"
#include "happenings/close_reading.hpp"
#include "happenings/happening_cues.hpp"
#include "happenings/tolls.hpp"

namespace portent {
namespace {

/// A run's rows are picked for their counts, so their evidence must bear more.
constexpr float kLeastQuickConfidence = 0.55F;
/// For one event, a happening missed is as bad as one too many. But where even the surest is doubtful, the event may
/// never have happened.
constexpr float kLeastCloseConfidence = 0.3F, kLeastOfSurest = 0.45F;
/// A teachers' strike is seldom a general one.
constexpr float kLeastWithoutModifier = 0.5F;
/// After a close reading, the lead's own chance is worth hearing again.
constexpr float kShareOfLead = 1.0F / 3;
/// A doubtful report shows as evidence only where it is the lead.
constexpr float kLeastShown = 0.5F;

/// A post in the archive's own country need not name it, but the others may show that it was abroad.
bool is_elsewhere(const Sought& sought, const Coverage& coverage) {
  const PostIndex& index = sought.archive.index();
  for (std::size_t slot = 0; slot < sought.size(); ++slot) {
    if (!sought.is_at_home(slot)) continue;
    float abroad = 0;
    for (const Report* report : coverage.reports) {
      const bool names_other = std::ranges::any_of(index.words(report->post()), [&](const IndexedWord& word) {
        const IndexedTerm& term = index.terms()[word.term];
        return term.country != 0 && term.country != sought.archive.home();
      });
      abroad += (report->news + report->follow_up) * (names_other - static_cast<bool>(report->alignment.matches[slot]));
    }
    if (abroad > 0) return true;
  }
  return false;
}

bool is_of_size(const Sought& sought, std::span<const PostId> posts) {
  return std::ranges::all_of(sought.description.bounds,
                             [&](const Bound& bound) { return is_within(bound, sought.archive.index(), posts); });
}

float least_confidence(std::span<const float> confidences, Care care) {
  if (care == Care::Quick) return kLeastQuickConfidence;
  const float surest = confidences.empty() ? 0 : std::ranges::max(confidences);
  return surest < kLeastOfSurest ? kLeastOfSurest : kLeastCloseConfidence;
}

bool lacks_modifier(const Sought& sought, const Coverage& coverage) {
  for (std::size_t slot = 0; slot < sought.size(); ++slot) {
    if (sought.slot(slot).role == SlotRole::Modifier && !coverage.shows(slot)) return true;
  }
  return false;
}

Happening happening_of(const Sought& sought, const Coverage& coverage, float confidence, float least) {
  const PostIndex& index = sought.archive.index();
  const Report& lead = *coverage.lead;
  Happening happening{lead.time, {lead.post()}, index.post(lead.post()).weight, confidence};
  const auto words = index.words(lead.post());
  for (const std::size_t slot : {sought.subject, sought.object}) {
    const std::size_t word = slot == Sought::kNone ? words.size() : lead.alignment.words[slot];
    if (word < words.size()) happening.participants[slot == sought.object] = words[word].term;
  }
  for (const Report* report : coverage.reports) {
    if (report == &lead || report->day < lead.day || report->news + report->follow_up < kLeastShown) continue;
    if (report->news >= kLeastShown) happening.time = std::min(happening.time, report->time);
    happening.posts.push_back(report->post());
    happening.weight += index.post(report->post()).weight;
  }
  if (lacks_modifier(sought, coverage)) least = std::max(least, kLeastWithoutModifier);
  happening.standing = happening.confidence < least     ? Standing::Doubtful
                       : is_elsewhere(sought, coverage) ? Standing::Elsewhere
                                                        : Standing::Counted;
  return happening;
}

}  // namespace

std::vector<Happening> find_happenings(const Matchers& archive, const Description& description, const Zone& zone,
                                       Care care) {
  const Sought sought(archive, description);
  const std::vector<Report> reports = care == Care::Quick ? find_reports(sought, zone) : read_closely(sought, zone);
  const std::vector<Coverage> coverages = group_reports(sought, reports);
  const Timeline timeline(sought, reports, coverages, care);
  static const CueNet judge("happenings/happenings.bin");
  std::vector<float> confidences;
  confidences.reserve(coverages.size());
  for (const Coverage& coverage : coverages) {
    const float chance = judge.chances(timeline.cues(coverage))[0];
    confidences.push_back(std::lerp(chance, coverage.lead->news, care == Care::Close ? kShareOfLead : 0));
  }
  const float least = least_confidence(confidences, care);
  std::vector<Happening> happenings;
  happenings.reserve(coverages.size());
  for (std::size_t i = 0; i < coverages.size(); ++i)
    happenings.push_back(happening_of(sought, coverages[i], confidences[i], least));
  std::ranges::sort(happenings, {},
                    [](const Happening& happening) { return std::pair(happening.time, happening.posts[0]); });
  if (std::ranges::count(description.bounds, kToll, &Bound::unit) > 0) add_later_tolls(sought, reports, happenings);
  for (Happening& happening : happenings) {
    if (happening.standing == Standing::Counted && !is_of_size(sought, happening.posts))
      happening.standing = Standing::OtherSize;
  }
  return happenings;
}

}  // namespace portent
