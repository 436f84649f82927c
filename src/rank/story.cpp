#include "rank/story.hpp"

#include <absl/strings/ascii.h>

#include <bit>

#include "core/stable_hash.hpp"

namespace portent {
namespace {

constexpr int kWordBits = 40;
constexpr int kNameBits = 12;
constexpr StoryMark kWords = (StoryMark{1} << kWordBits) - 1;
constexpr StoryMark kName = (StoryMark{1} << kNameBits) - 1;
constexpr int kMostWords = 10;
constexpr std::size_t kShortestWord = 4;

std::uint64_t caseless_hash(std::string_view text) {
  StableHash hash;
  for (const char c : text) hash.add(absl::ascii_tolower(c));
  return hash.value();
}

StoryMark name_mark(const Term& term) { return is_named(term) ? 1 + caseless_hash(term.name) % kName : 0; }

}  // namespace

StoryMark story_mark(std::string_view text, const Term& subject, const Term& object) {
  StoryMark mark = (name_mark(subject) << kNameBits | name_mark(object)) << kWordBits;
  int words = 0;
  for (std::size_t start = 0, end = 0; start < text.size() && words < kMostWords; start = ++end) {
    while (end < text.size() && absl::ascii_isalpha(text[end])) ++end;
    if (end - start < kShortestWord) continue;
    mark |= StoryMark{1} << caseless_hash(text.substr(start, end - start)) % kWordBits;
    ++words;
  }
  return mark;
}

bool same_story(StoryMark a, StoryMark b) {
  for (const int shift : {kWordBits, kWordBits + kNameBits}) {
    const StoryMark name = a >> shift & kName;
    if (name != 0 && (name == (b >> kWordBits & kName) || name == b >> (kWordBits + kNameBits))) return true;
  }
  const int shared = std::popcount(a & b & kWords);
  return shared >= 3 && 5 * shared >= 3 * std::popcount((a | b) & kWords);
}

bool share_a_name(const Event& a, const Event& b) {
  for (const Term* term : {&a.subject, &a.object}) {
    if (is_named(*term) && (term->name == b.subject.name || term->name == b.object.name)) return true;
  }
  return false;
}

}  // namespace portent
