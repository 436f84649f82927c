#include "happenings/company.hpp"

#include "happenings/cue_net.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostSampled = 6000;
constexpr int kFewestTogether = 3;
/// How many times oftener than by chance the two must meet.
constexpr double kLeastLift = 12;

}  // namespace

Company company_of(const PostIndex& index, TextId lemma) {
  const auto posts = index.posts_with_lemma(lemma);
  const std::size_t stride = posts.size() / kMostSampled + 1;
  absl::flat_hash_map<TextId, int> together;
  for (std::size_t i = 0; i < posts.size(); i += stride) {
    for (const IndexedWord& word : index.words(posts[i])) {
      if (is_findable(word) && word.tag != Tag::Number && word.lemma != lemma) ++together[word.lemma];
    }
  }
  Company company;
  for (const auto& [other, count] : together) {
    const double share = static_cast<double>(count * stride) / (index.posts_with_lemma(other).size() + 5);
    const int closeness = level(share, {0.015, 0.04, 0.1, 0.25});
    if (count >= kFewestTogether && closeness > 0 && share * index.size() >= kLeastLift * posts.size())
      company[other] = closeness;
  }
  return company;
}

}  // namespace portent
