#include "happenings/grouping.hpp"

#include <algorithm>
#include <deque>

namespace portent {
namespace {

constexpr float kEven = 0.5F;
constexpr float kSure = 0.85F;
constexpr float kSurer = 0.25F;
constexpr std::int32_t kNever = INT32_MIN;
constexpr int kDaysAround = 60;
constexpr int kNearestDays = 3;
/// A happening takes reports for so long after its lead, and longer while they keep coming.
constexpr int kDaysOpen = 14;
constexpr int kDaysOpenAfterReport = 4;
constexpr int kMostDaysOpen = 45;
constexpr int kDaysOfSilence = 30;
/// For events that happen many times a day.
constexpr std::size_t kMostOpen = 128;
constexpr std::size_t kMostCompared = 3;
constexpr std::size_t kMostRemembered = 6;

/// Days on which an event is in the news, with no long silence between them.
struct Spell {
  std::int32_t first;
  std::int32_t last;
};

/// A happening that may still be reported.
struct Open {
  std::size_t coverage;
  std::bitset<256> sketch;
  std::int32_t day;
  absl::InlinedVector<Particulars, 1> members;  ///< The lead first.
};

int shared_bits(const std::bitset<256>& a, const std::bitset<256>& b) { return static_cast<int>((a & b).count()); }

class Grouper {
 public:
  Grouper(const Sought& sought, std::span<const Report> reports) : sought_(sought), news_days_(reports) {}

  void add(const Report& report) {
    if (report.day != day_) start_day(report.day);
    if (open_.size() > kMostOpen) open_.pop_front();
    Particulars own(sought_, report);
    const bool breaks_silence = note_places(own);
    const std::array<int, 2> days_since_named = note_names(own);
    float likeness = 0;
    Open* home = likeliest_home(own, likeness);
    if (home == nullptr) {
      open_.push_back({coverages_.size(), own.sketch, report.day, {std::move(own)}});
      coverages_.push_back({{&report}, &report, breaks_silence, likeness, days_since_named});
      return;
    }
    Coverage& coverage = coverages_[home->coverage];
    coverage.reports.push_back(&report);
    // What came before was a preview.
    const bool is_much_later =
        report.day - home->day > 1 && report.news > kSure && report.news - coverage.lead->news > kSurer;
    if (is_much_later || (coverage.lead->news < kEven && report.news > 2 * coverage.lead->news)) {
      coverage.lead = &report;
      home->day = report.day;
      home->members.insert(home->members.begin(), own);
    } else if (home->members.size() < kMostRemembered) {
      home->members.push_back(own);
    } else {
      return;
    }
    home->sketch |= own.sketch;
  }

  std::vector<Coverage> finish() && { return std::move(coverages_); }

 private:
  void start_day(std::int32_t day) {
    day_ = day;
    days_near_ = news_days_.near(day);
    std::erase_if(open_, [&](const Open& open) {
      const bool is_covered = day - coverages_[open.coverage].reports.back()->day <= kDaysOpenAfterReport;
      return day - open.day > (is_covered ? kMostDaysOpen : kDaysOpen);
    });
  }

  /// Whether the weeks before are silent on the event in this report's countries and places or, where it names none,
  /// on the event altogether.
  bool note_places(const Particulars& own) {
    const std::int32_t day = own.report->day;
    const auto note = [&](TextId text) {
      Spell& spell = spells_.try_emplace(text, day, day).first->second;
      if (day - spell.last > kDaysOfSilence) spell.first = day;
      spell.last = day;
      return day - spell.first <= 1;
    };
    const bool is_first = note(0);
    bool has_place = false;
    bool is_new_place = true;
    for (const Particulars::Word& word : own.words) {
      const bool tells = word.kind == Particulars::Word::Place ||
                         (word.kind == Particulars::Word::Country && word.text != sought_.archive.home());
      has_place |= tells;
      if (tells) is_new_place &= note(word.text);
    }
    return has_place ? is_new_place : is_first;
  }

  std::array<int, 2> note_names(const Particulars& own) {
    std::int32_t latest = kNever, earliest = INT32_MAX;
    for (const Particulars::Word& word : own.words) {
      if (word.kind != Particulars::Word::Name) continue;
      std::int32_t& day = last_named_.try_emplace(word.text, kNever).first->second;
      latest = std::max(latest, day), earliest = std::min(earliest, day);
      if (own.report->news >= kEven) day = day_;
    }
    return {latest == kNever ? -1 : day_ - latest, latest == kNever || earliest == kNever ? -1 : day_ - earliest};
  }

  float chance_of_same(const Particulars& earlier, const Particulars& later) const {
    static const CueNet judge("happenings/pairs.bin");
    const PostIndex& index = sought_.archive.index();
    const Report& a = *earlier.report;
    const Report& b = *later.report;
    if (a.day == b.day && index.post(a.post()).text_hash == index.post(b.post()).text_hash) return 1;
    if (are_at_odds(sought_, earlier, later)) return 0;
    return judge.chances(pair_cues(sought_, earlier, later, days_near_))[0];
  }

  Open* likeliest_home(const Particulars& own, float& likeness) {
    std::array<std::pair<int, Open*>, kMostCompared> nearest;
    nearest.fill({std::numeric_limits<int>::min(), nullptr});
    for (Open& open : open_) {
      const int affinity = 3 * shared_bits(open.sketch, own.sketch) - (own.report->day - open.day);
      auto& least = *std::ranges::min_element(nearest, {}, &std::pair<int, Open*>::first);
      if (affinity >= least.first) least = {affinity, &open};
    }
    Open* home = nullptr;
    float best = 0;
    for (const auto& [affinity, open] : nearest) {
      if (open == nullptr) continue;
      float chance = chance_of_same(open->members[0], own);
      // The lead may lack the name or the place that a later report gave.
      const Particulars& likest = *std::ranges::max_element(
          open->members, {}, [&](const Particulars& member) { return shared_bits(member.sketch, own.sketch); });
      if (&likest != open->members.data() && likest.report->day <= open->day + 1)
        chance = std::max(chance, (chance + 2 * chance_of_same(likest, own)) / 3);
      if (open->members[0].report->news >= kEven) likeness = std::max(likeness, chance);
      // A report goes with a sure happening rather than with a doubtful one.
      const float claim = chance + open->members[0].report->news / 4;
      if (chance >= kEven && claim > best) best = claim, home = open;
    }
    return home;
  }

  const Sought& sought_;
  NewsDays news_days_;
  std::int32_t day_ = kNever;
  int days_near_ = 0;
  absl::flat_hash_map<TextId, Spell> spells_;  ///< By place; 0 is for all reports.
  absl::flat_hash_map<TextId, std::int32_t> last_named_;
  std::deque<Open> open_;
  std::vector<Coverage> coverages_;
};

}  // namespace

bool Coverage::shows(std::size_t slot) const {
  return std::ranges::any_of(reports,
                             [&](const Report* report) { return static_cast<bool>(report->alignment.matches[slot]); });
}

NewsDays::NewsDays(std::span<const Report> reports) {
  for (const Report& report : reports) {
    if (report.news >= kEven && (days_.empty() || days_.back() != report.day)) days_.push_back(report.day);
  }
}

int NewsDays::near(std::int32_t day) const {
  const auto within = [&](int reach) {
    return std::ranges::upper_bound(days_, day + reach) - std::ranges::lower_bound(days_, day - reach);
  };
  return static_cast<int>(within(kDaysAround) - within(kNearestDays));
}

std::vector<Coverage> group_reports(const Sought& sought, std::span<const Report> reports) {
  Grouper grouper(sought, reports);
  for (const Report& report : reports) grouper.add(report);
  return std::move(grouper).finish();
}

}  // namespace portent
