#include "meaning/timing.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>

#include "meaning/cue.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

struct TimingCues {
  Cue after_a_time{"after a time"};
  Cue formerly{"formerly"};
  Cue long_over{"long over"};
  Cue past_auxiliary{"past auxiliary"};
  Cue looking_back{"looking back"};
  Cue ago{"ago"};
  Cue last{"last"};
  Cue not_last{"not last"};
  Cue before_a_year{"before a year"};
  Cue anniversary{"anniversary"};
  Cue anniversary_tag{"anniversary tag"};
};

const TimingCues& timing_cues() {
  static const TimingCues instance;
  return instance;
}

bool is_long_time(const ScannedPost& post, std::size_t i) {
  const Noun* noun = find_noun(post.word(i));
  return noun != nullptr && (noun->traits & trait::kLongTime);
}

bool is_year(std::string_view word) {
  return word.size() == 4 && (word[0] == '1' || word.starts_with("20")) &&
         std::ranges::all_of(word, absl::ascii_isdigit);
}

/// Whether the token is the telling word of "years ago", "last year", "on this day" or "in 1963".
bool points_back(const ScannedPost& post, std::size_t i) {
  const std::string_view word = post.word(i);
  if (timing_cues().ago.starts_at(post, i)) return is_long_time(post, i - 1);
  if (timing_cues().last.ends_at(post, i))
    return is_long_time(post, i + 1) && !post.word(i + 1).ends_with('s') &&
           !timing_cues().not_last.ends_at(post, i - 1);
  if (is_year(word))
    return timing_cues().before_a_year.ends_at(post, i - 1) && post.tag(i + 1) != Tag::Noun &&
           post.tag(i + 1) != Tag::ProperNoun;
  return timing_cues().anniversary.ends_at(post, i) ||
         std::ranges::any_of(timing_cues().anniversary_tag.entries(),
                             [&](const Cue::Entry& tag) { return absl::StrContains(word, tag.phrase); });
}

/// Headlines give news in the present or as a bare participle ("Man jailed"), so those never count.
bool is_past_tense(const ScannedPost& post, const Clause& clause) {
  const std::string_view verb = post.word(clause.verb);
  if (timing_cues().past_auxiliary.ends_at(post, clause.verb - 1)) return true;
  if (clause.passive || post.tag(clause.verb - 1) == Tag::Auxiliary || post.tag(clause.verb) != Tag::Verb) return false;
  return !verb.ends_with('s') && !verb.ends_with("ing") && (verb != verb_lemma(verb) || verb == past_participle(verb));
}

}  // namespace

bool is_old_news(const ScannedPost& post, const Clause& clause) {
  const std::size_t start = clause.start();
  if (timing_cues().after_a_time.ends_at(post, start - 1) && is_long_time(post, start - 2)) return true;
  if (timing_cues().formerly.ends_at(post, clause.verb - 1) || timing_cues().long_over.ends_at(post, clause.verb))
    return true;
  if (!is_past_tense(post, clause)) return false;
  if (timing_cues().looking_back.ends_at(post, start - 1)) return true;
  // The clause's own stretch of the post ends at the verbs on either side.
  for (std::size_t end = start; end > 0 && post.tag(end - 1) != Tag::Verb; --end) {
    if (points_back(post, end - 1)) return true;
  }
  for (std::size_t i = clause.verb + 1; i < post.size() && post.tag(i) != Tag::Verb; ++i) {
    if (points_back(post, i)) return true;
  }
  return false;
}

bool is_in_progress(const ScannedPost& post, const Clause& clause) {
  const std::size_t auxiliary = clause.verb - (post.tag(clause.verb - 1) == Tag::Adverb ? 2 : 1);
  return post.word(clause.verb).ends_with("ing") && post.tag(auxiliary) == Tag::Auxiliary;
}

}  // namespace portent
