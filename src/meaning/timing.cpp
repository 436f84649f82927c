#include "meaning/timing.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>

#include "ontology/verbs.hpp"

namespace portent {
namespace {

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
  if (word == "ago") return is_long_time(post, i - 1);
  if (word == "last") return is_long_time(post, i + 1) && !post.word(i + 1).ends_with('s') && post.word(i - 1) != "the";
  if (is_year(word))
    return post.word(i - 1) == "in" && post.tag(i + 1) != Tag::Noun && post.tag(i + 1) != Tag::ProperNoun;
  return absl::StrContains(word, "onthisday") || post.words(i - 2, i) == "on this day";
}

/// Headlines give news in the present or as a bare participle ("Man jailed"), so those never count.
bool is_past_tense(const ScannedPost& post, const Clause& clause) {
  const std::string_view verb = post.word(clause.verb);
  const std::string_view auxiliary = post.word(clause.verb - 1);
  if (auxiliary == "was" || auxiliary == "were" || auxiliary == "had") return true;
  if (clause.passive || post.tag(clause.verb - 1) == Tag::Auxiliary || post.tag(clause.verb) != Tag::Verb) return false;
  return !verb.ends_with('s') && !verb.ends_with("ing") && (verb != verb_lemma(verb) || verb == past_participle(verb));
}

}  // namespace

bool is_old_news(const ScannedPost& post, const Clause& clause) {
  const std::size_t start = clause.start();
  if (post.word(start - 1) == "after" && is_long_time(post, start - 2)) return true;
  if (post.word(clause.verb - 1) == "once" || post.words(clause.verb - 1, clause.verb) == "been dead") return true;
  if (!is_past_tense(post, clause)) return false;
  // The cause of a death is news weeks after the death.
  const std::string_view telling = post.words(clause.verb, clause.verb + 1);
  if (post.word(start - 1) == "since" || post.words(start - 2, start - 1) == "the day" || telling == "died of" ||
      telling == "died from")
    return true;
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
