#include "happenings/close_reading.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cmath>

#include "core/lists.hpp"
#include "core/parallel.hpp"
#include "happenings/amounts.hpp"
#include "happenings/cue_net.hpp"
#include "happenings/encoder.hpp"
#include "happenings/pool.hpp"
#include "happenings/understudy.hpp"

namespace portent {
namespace {

/// What one event may cost: about half a second on two cores.
constexpr std::size_t kMostTokensRead = 24'000;
constexpr std::size_t kRounds = 5;
constexpr std::size_t kPassagesPerTask = 4;
constexpr std::size_t kPooledPerTask = 2048;
constexpr float kLeastPromise = 0.004F;
/// Where more posts promise this much than can be read, a sample of them teaches more than the best do.
constexpr float kHighPromise = 0.3F;
constexpr float kPromiseOfFollowUp = 0.3F;
/// The two networks err in different ways.
constexpr float kShareOfCues = 0.3F;

struct Pooled {
  Report report;  ///< With the latest chances.
  float coverage;
  ReportOdds by_cues;
  float bearing = 1;  ///< On the count.
  bool is_read = false;

  float promise() const { return bearing * (report.news + kPromiseOfFollowUp * report.follow_up); }
  void take(ReportChances chances) { report.news = chances[0], report.follow_up = chances[1]; }
};

ReportOdds odds_of(const Report& report) {
  constexpr float kFloor = 0.002F;
  const float neither = std::max(kFloor, 1 - report.news - report.follow_up);
  return {std::log(std::max(kFloor, report.news) / neither), std::log(std::max(kFloor, report.follow_up) / neither)};
}

class CloseReader {
 public:
  CloseReader(const Sought& sought, const Zone& zone) : index_(sought.archive.index()), question_(sought) {
    const std::vector<PooledPost> posts = pool_posts(sought, question_);
    pool_.resize(posts.size());
    parallel_ranges(posts.size(), kPooledPerTask, [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        const Report report = judge_post(sought, posts[i].post, zone);
        pool_[i] = {report, posts[i].coverage, odds_of(report)};
      }
    });
    std::erase_if(pool_, [&](const Pooled& post) { return !question_.has_names(post.report.alignment); });
    for (const Pooled& post : pool_) add_traits(sought, post.report.alignment);
    for (const Bound& bound : sought.description.bounds) favour_size(bound);
  }

  std::vector<Report> read() && {
    guess_unread();
    for (std::size_t round = 1; round <= kRounds && read_round(kMostTokensRead * round / kRounds); ++round)
      guess_unread();
    std::vector<Report> reports;
    for (const Pooled& post : pool_) {
      if (post.report.is_possible()) reports.push_back(post.report);
    }
    sort_reports(reports);
    return reports;
  }

 private:
  void add_traits(const Sought& sought, const Alignment& alignment) {
    Cues cues;
    for (std::size_t slot = 0; slot < sought.size(); ++slot) cues.add("match", slot, alignment.matches[slot].kind);
    for (const Question::Keyword& keyword : question_.keywords())
      cues.add("company", keyword.lemma, question_.closeness(keyword, alignment.post));
    const auto words = index_.words(alignment.post);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i == alignment.trigger) cues.add("trigger", words[i].lemma, words[i].inflection);
      if (is_findable(words[i])) cues.add("word", words[i].lemma);
    }
    traits_.values.insert(traits_.values.end(), cues.hashes().begin(), cues.hashes().end());
    traits_.close();
  }

  /// Only happenings of the size asked for will count, so the posts that give one matter most, and then those near
  /// them.
  void favour_size(const Bound& bound) {
    constexpr float kOfSize = 4, kFarFromSize = 0.1F, kLeastCoverage = 0.6F;
    constexpr int kDaysBefore = 3;
    absl::flat_hash_set<std::int32_t> days;
    for (Pooled& post : pool_) {
      if (post.coverage < kLeastCoverage || !is_within(bound, index_, std::array{post.report.post()})) continue;
      post.bearing *= kOfSize;
      for (int days_before = 0; days_before <= kDaysBefore; ++days_before) days.insert(post.report.day - days_before);
    }
    for (Pooled& post : pool_) post.bearing *= days.contains(post.report.day) ? 1 : kFarFromSize;
  }

  Glance glance(std::size_t i) const {
    const Pooled& post = pool_[i];
    const auto stir = stirs_.find(post.report.day);
    const float own = post.is_read ? post.report.news + post.report.follow_up : 0;
    const float others = stir == stirs_.end() ? 0 : std::log1p(std::max(0.0F, stir->second - own));
    const float lack = 1 - post.coverage;
    return {{post.by_cues[0] - 2 * lack, post.by_cues[1] - 2 * lack},
            {1, 3 * lack, (post.by_cues[0] + 2) / 3, others},
            traits_[i]};
  }

  void guess_unread() {
    std::vector<Understudy::Lesson> lessons;
    lessons.reserve(taught_.size());
    for (const std::size_t i : taught_)
      lessons.push_back({glance(i), {pool_[i].report.news, pool_[i].report.follow_up}});
    const Understudy understudy(lessons);
    parallel_ranges(pool_.size(), kPooledPerTask, [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) {
        if (!pool_[i].is_read) pool_[i].take(understudy.guess(glance(i)));
      }
    });
  }

  /// The unread posts to go through, in order.
  std::vector<std::size_t> reading_list() const {
    constexpr std::size_t kUsualTokens = 24;
    std::vector<std::size_t> list;
    std::size_t promising = 0;
    for (std::size_t i = 0; i < pool_.size(); ++i) {
      if (pool_[i].is_read || pool_[i].promise() < kLeastPromise) continue;
      list.push_back(i);
      promising += pool_[i].promise() >= kHighPromise;
    }
    const bool samples = !taught_.empty() && promising * kUsualTokens > kMostTokensRead;
    std::ranges::sort(list, {}, [&](std::size_t i) {
      const float promise = pool_[i].promise();
      return std::tuple(-(samples ? std::min(promise, kHighPromise) : promise), text_of(i), i);
    });
    return list;
  }

  /// False if nothing was left to read.
  bool read_round(std::size_t most_tokens) {
    std::vector<Passage> passages;
    const std::size_t known = answers_.size();
    for (const std::size_t i : reading_list()) {
      if (tokens_ >= most_tokens) break;
      if (!answer_of_text_.try_emplace(text_of(i), known + passages.size()).second) continue;
      tokens_ += passages.emplace_back(question_.passage(pool_[i].report.alignment)).size();
      taught_.push_back(i);
    }
    answers_.resize(known + passages.size());
    parallel_ranges(passages.size(), kPassagesPerTask, [&](std::size_t first, std::size_t end) {
      std::ranges::copy(encode(std::span(passages).subspan(first, end - first)), answers_.begin() + known + first);
    });
    for (std::size_t i = 0; i < pool_.size(); ++i) {
      const auto answer = pool_[i].is_read ? answer_of_text_.end() : answer_of_text_.find(text_of(i));
      if (answer != answer_of_text_.end()) take_answer(pool_[i], answers_[answer->second]);
    }
    return !passages.empty();
  }

  void take_answer(Pooled& post, ReportOdds odds) {
    for (const std::size_t i : {0, 1}) odds[i] = std::lerp(odds[i], post.by_cues[i], kShareOfCues);
    post.take(chances_from(odds));
    post.is_read = true;
    for (const int shift : {-1, 0, 1}) stirs_[post.report.day + shift] += post.report.news + post.report.follow_up;
  }

  std::uint32_t text_of(std::size_t i) const { return index_.post(pool_[i].report.post()).text_hash; }

  const PostIndex& index_;
  Question question_;
  std::vector<Pooled> pool_;
  Lists<std::uint32_t> traits_;
  std::vector<std::size_t> taught_;  ///< For each answer, a post that has its text.
  std::vector<ReportOdds> answers_;
  absl::flat_hash_map<std::uint32_t, std::size_t> answer_of_text_;
  absl::flat_hash_map<std::int32_t, float> stirs_;  ///< By day: the reports read of that day and those beside it.
  std::size_t tokens_ = 0;
};

}  // namespace

std::vector<Report> read_closely(const Sought& sought, const Zone& zone) { return CloseReader(sought, zone).read(); }

}  // namespace portent
