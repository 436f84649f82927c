#include "extract/tagger.hpp"

#include "extract/clauses.hpp"
#include "extract/clean.hpp"
#include "extract/language.hpp"
#include "extract/network.hpp"
#include "extract/tokenise.hpp"

namespace portent {
namespace {

/// The network tells short sentences apart by itself, which is safer than trusting every full stop.
constexpr std::size_t kMinPassage = 16;

std::size_t passage_end(const Reading& reading, std::size_t first) {
  const std::size_t limit = std::min(reading.tokens.size(), first + kMaxPassage);
  for (std::size_t end = first + kMinPassage; end + 2 < limit; ++end) {
    const std::string_view last = reading.word(end - 1);
    const bool spaced = reading.tokens[end - 1].end != reading.tokens[end].begin;
    if (spaced && (last == "." || last == "?" || last == "!")) return end;
  }
  return limit;
}

}  // namespace

void read_post(std::string_view post, Reading& reading) {
  thread_local std::vector<Features> features;
  clean_post(post, reading.text);
  tokenise(reading.text, reading.tokens);
  describe_tokens(reading, features);
  reading.clauses.clear();
  const bool notice = is_notice(post);
  alignas(64) std::array<Scores, kMaxPassage> scores;
  for (std::size_t first = 0, end = 0; first < features.size(); first = end) {
    end = passage_end(reading, first);
    const auto passage = std::span(features).subspan(first, end - first);
    score_tokens(passage, scores);
    const Passage scored{std::span(scores).first(passage.size()), first, reading};
    tag_tokens(scored);
    if (!notice && is_english(scored, passage)) find_clauses(scored);
  }
}

}  // namespace portent
