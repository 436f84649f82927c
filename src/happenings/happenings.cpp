#include "happenings/happenings.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "happenings/amounts.hpp"
#include "happenings/close_reading.hpp"
#include "happenings/grouping.hpp"
#include "happenings/tolls.hpp"

namespace portent {
namespace {

/// The events of a run's rows are triples, and their evidence must bear reading. A post seldom has all the words of a
/// wordier event, so its confidences run low.
constexpr float kLeastConfidenceOfTriple = 0.62F;
constexpr float kLeastConfidenceOfWords = 0.35F;
/// A second headline is not independent of the first, and a follow-up shows less than a report.
constexpr float kWorthOfReport = 0.4F;
constexpr float kWorthOfFollowUp = 0.1F;
/// An archive may lack the first report, and then the first that it says of a happening is a follow-up.
constexpr float kWorthOfFirstFollowUp = 0.55F;
/// A doubtful report shows as evidence only where it is the lead.
constexpr float kLeastShown = 0.5F;

/// From its lead, and from the other headlines of that day and the next.
float confidence_of(const PostIndex& index, const Coverage& coverage) {
  const float worth_of_follow_up = coverage.breaks_silence ? kWorthOfFirstFollowUp : kWorthOfFollowUp;
  float doubt = 1 - coverage.lead->news - worth_of_follow_up * coverage.lead->follow_up;
  if (coverage.reports.size() == 1) return 1 - doubt;
  absl::flat_hash_set<std::uint32_t> texts{index.post(coverage.lead->post()).text_hash};
  for (const Report* report : coverage.reports) {
    const int days = report->day - coverage.lead->day;
    if (days >= 0 && days <= 1 && texts.insert(index.post(report->post()).text_hash).second)
      doubt *= 1 - kWorthOfReport * report->news - worth_of_follow_up * report->follow_up;
  }
  return 1 - doubt;
}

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
  return std::ranges::all_of(sought.description.bounds, [&](const Bound& bound) {
    const PostIndex& index = sought.archive.index();
    const TextId word = index.find_text(bound.word);
    const auto says_so = [&](PostId post) {
      return std::ranges::count(index.words(post), word, &IndexedWord::lemma) > 0;
    };
    if (word != 0 && std::ranges::any_of(posts, says_so)) return true;
    const std::optional<double> amount = latest_amount(index, posts, bound.unit);
    return amount && bound.least <= *amount && *amount <= bound.most;
  });
}

Happening happening_of(const Sought& sought, const Coverage& coverage) {
  const PostIndex& index = sought.archive.index();
  const Report& lead = *coverage.lead;
  Happening happening{lead.time, {lead.post()}, index.post(lead.post()).weight, confidence_of(index, coverage)};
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
  const float least = sought.description.says_more() ? kLeastConfidenceOfWords : kLeastConfidenceOfTriple;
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
  std::vector<Happening> happenings;
  for (const Coverage& coverage : group_reports(sought, reports)) happenings.push_back(happening_of(sought, coverage));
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
