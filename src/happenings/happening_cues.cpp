#include "happenings/happening_cues.hpp"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace portent {
namespace {

constexpr std::size_t kSurestLeads = 8;
constexpr std::size_t kMostEchoes = 16;

float stir_of(const Coverage& coverage) {
  float stir = 0;
  for (const Report* report : coverage.reports) stir += report->news + report->follow_up;
  return stir;
}

/// A cue for each edge that the value has passed, so that neighbouring values share what is learnt.
void add_steps(Cues& cues, Cues::Name name, double value, std::initializer_list<double> edges) {
  for (int step = level(value, edges); step > 0; --step) cues.add(name, step);
}

/// The other headlines of a coverage.
struct Echoes {
  Echoes(const PostIndex& index, const Coverage& coverage) {
    absl::InlinedVector<std::uint32_t, kMostEchoes> texts{index.post(coverage.lead->post()).text_hash};
    for (const Report* report : coverage.reports) {
      const std::uint32_t text = index.post(report->post()).text_hash;
      if (std::ranges::count(texts, text) > 0) continue;
      if (texts.size() < kMostEchoes) texts.push_back(text);
      const int days = report->day - coverage.lead->day;
      if (days == 0 || days == 1) {
        news += report->news, follow_ups += report->follow_up;
        best_news = std::max(best_news, report->news);
      } else {
        (days < 0 ? earlier : later) += report->news + report->follow_up;
      }
    }
  }

  float news = 0;  ///< Of the lead's day and the next, as are the next two.
  float best_news = 0;
  float follow_ups = 0;
  float earlier = 0;
  float later = 0;
};

}  // namespace

Timeline::Timeline(const Sought& sought, std::span<const Report> reports, std::span<const Coverage> coverages,
                   Care care)
    : sought_(sought), care_(care) {
  for (std::size_t slot = 0; slot < sought.size(); ++slot) {
    const float rarity =
        std::log((sought.archive.index().size() + 2.0F) / (sought.matchers[slot]->posts.cardinality() + 1));
    rarities_.push_back(sought.is_at_home(slot) ? 0.1F : rarity);
  }
  const float total = std::reduce(rarities_.begin(), rarities_.end());
  for (float& rarity : rarities_) rarity /= total;

  float stir = 0;
  for (const Report& report : reports) {
    if (days_.empty() || days_.back().day != report.day) days_.push_back({report.day, stir, report.news});
    stir += report.news + report.follow_up;
  }
  days_.push_back({INT32_MAX, stir});

  std::vector<const Coverage*> leading;
  for (const Coverage& coverage : coverages) {
    if (coverage.lead->news < 0.3F) continue;
    leading.push_back(&coverage);
    sure_share_ += coverage.lead->news >= 0.8F;
  }
  sure_share_ /= leading.size() + 1;
  const std::size_t surest = std::min(leading.size(), kSurestLeads);
  std::ranges::partial_sort(leading, leading.begin() + surest, {},
                            [](const Coverage* own) { return std::pair(-own->lead->news, own); });
  for (const Coverage* own : std::span(leading).first(surest)) {
    usual_news_ += own->lead->news / surest;
    usual_stir_ += stir_of(*own) / surest;
    usual_literal_ += literal_share({&own->lead, 1}) / surest;
  }
}

float Timeline::literal_share(std::span<const Report* const> reports) const {
  float share = 0;
  for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
    const auto has_it = [&](const Report* report) {
      const Match match = report->alignment.matches[slot];
      return match && match.kind < Match::Related && match.kind != Match::Associated;
    };
    if (std::ranges::any_of(reports, has_it)) share += rarities_[slot];
  }
  return share;
}

void Timeline::add_wording(Cues& cues, const Coverage& coverage) const {
  const Report& lead = *coverage.lead;
  add_steps(cues, "by cues", lead.news_by_cues, {0.1, 0.2, 0.35, 0.55, 0.8});
  if (care_ == Care::Quick) return;
  const float literal = literal_share({&coverage.lead, 1});
  add_steps(cues, "literal", literal, {0.3, 0.5, 0.65, 0.8, 0.95});
  add_steps(cues, "literal together", literal_share(coverage.reports), {0.3, 0.5, 0.65, 0.8, 0.95});
  add_steps(cues, "more literal than usual", literal - usual_literal_, {-0.45, -0.3, -0.15, -0.03, 0.1});
  add_steps(cues, "usual literal", usual_literal_, {0.5, 0.7, 0.85});
  add_steps(cues, "slots", sought_.size(), {3, 4, 5});
  for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
    if (lead.alignment.matches[slot]) continue;
    const bool others_show = coverage.shows(slot);
    cues.add("lacks", sought_.slot(slot).role, others_show);
    cues.add("lacks kind", sought_.slot(slot).kind, others_show);
    cues.add("lacks rare", level(rarities_[slot] * sought_.size(), {0.8, 1.15}), others_show);
    cues.add("lacks part", sought_.slot(slot).part_of.has_value(), others_show);
  }
}

std::span<const Timeline::Day> Timeline::days_between(std::int32_t first, std::int32_t last) const {
  const auto begin = std::ranges::lower_bound(days_, first, {}, &Day::day);
  return {begin,
          std::ranges::upper_bound(begin, std::min(begin + (last - first + 1), days_.end() - 1), last, {}, &Day::day)};
}

float Timeline::stir(std::int32_t first, std::int32_t last) const {
  const std::span<const Day> days = days_between(first, last);
  return days.data()[days.size()].stir_before - days.data()->stir_before;
}

float Timeline::best_news(std::int32_t first, std::int32_t last) const {
  float best = 0;
  for (const Day& day : days_between(first, last)) best = std::max(best, day.best_news);
  return best;
}

Cues Timeline::cues(const Coverage& coverage) const {
  const Report& lead = *coverage.lead;
  const Echoes echoes(sought_.archive.index(), coverage);
  const std::int32_t day = lead.day;
  const float usual = (stir(day - 120, day - 11) + stir(day + 11, day + 120)) / 220;
  const int density = level(usual, {0.01, 0.05, 0.3});

  Cues cues;
  cues.add("care", care_, level(lead.news, {0.3, 0.6, 0.85}));
  const std::uint32_t told = sought_.told();
  cues.add("told", told);
  for (const int all : {0, 1}) {
    const int since = level(coverage.days_since_named[all], {0, 2, 8, 60});
    cues.add("named", all, since, sought_.kind_cue(sought_.subject) == static_cast<int>(SlotKind::Class));
    cues.add("named for told", all, since > 0, told);
  }
  cues.add("subject", sought_.kind_cue(sought_.subject));
  cues.add("object", sought_.kind_cue(sought_.object));
  cues.add("stated", lead.alignment.is_stated, care_);
  cues.add("breaks silence", coverage.breaks_silence, lead.follow_up > lead.news);
  add_steps(cues, "news", lead.news, {0.15, 0.22, 0.3, 0.4, 0.5, 0.6, 0.7, 0.78, 0.85, 0.9, 0.94, 0.97});
  add_steps(cues, "follow-up", lead.follow_up, {0.04, 0.1, 0.25, 0.5, 0.75});
  add_steps(cues, "echoes", echoes.news, {0.15, 0.5, 1, 2, 4});
  add_steps(cues, "best echo", echoes.best_news, {0.3, 0.6, 0.85});
  add_steps(cues, "follow-ups", echoes.follow_ups, {0.2, 0.6, 1.5, 4});
  add_steps(cues, "earlier", echoes.earlier, {0.1, 1});
  add_steps(cues, "later", echoes.later, {0.3, 1.5, 5});
  add_steps(cues, "likeness", coverage.likeness, {0.05, 0.15, 0.3});
  add_steps(cues, "usual", usual, {0.003, 0.01, 0.03, 0.1, 0.3, 1});
  add_steps(cues, "usual news", usual_news_, {0.5, 0.7, 0.85, 0.93});
  add_steps(cues, "sure share", sure_share_, {0.08, 0.2, 0.35, 0.55});
  add_steps(cues, "of usual stir", (stir_of(coverage) + 0.3) / (usual_stir_ + 0.3), {0.15, 0.3, 0.6, 1.2});
  add_steps(cues, "burst", (stir(day, day + 3) - lead.news - lead.follow_up) / (4 * usual + 0.3), {0.5, 1.5, 4, 10});
  add_steps(cues, "just before", stir(day - 3, day - 1) / (3 * usual + 0.3), {0.5, 1.5, 4, 10});
  add_steps(cues, "weeks before", stir(day - 30, day - 4) / (27 * usual + 0.5), {0.7, 1.5, 3, 8});
  cues.add("surer before", level(best_news(day - 10, day - 1) - lead.news, {-0.3, 0, 0.2}), density);
  cues.add("surer that day", best_news(day, day) > lead.news, density);
  cues.add("surer after", level(best_news(day + 2, day + 14) - lead.news, {-0.3, 0, 0.2}), density);
  add_wording(cues, coverage);
  return cues;
}

}  // namespace portent
