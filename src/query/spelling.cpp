#include "query/spelling.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <bitset>

#include "core/best.hpp"

namespace portent {
namespace {

constexpr std::size_t kShortestMended = 4;
constexpr std::size_t kMostWordsMended = 12;
constexpr std::uint32_t kTrigramBits = 14;

/// Calls `visit` with a hash of each three letters in a row. Words are padded, and letter case is ignored.
template <class Visit>
void for_each_trigram(std::string_view text, Visit visit) {
  std::uint32_t last = ' ';
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const unsigned char c = i == text.size() || text[i] == '|' ? ' ' : absl::ascii_tolower(text[i]);
    if (c == ' ' && (last & 0xff) == ' ') continue;
    last = (last << 8 | c) & 0xffffff;
    visit(last * 2654435761U >> (32 - kTrigramBits));
    if (c == ' ') last = ' ';
  }
}

std::vector<std::string_view> words_of(std::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(" |"), absl::SkipEmpty());
}

bool is_one_slip(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) { return absl::ascii_tolower(x) == absl::ascii_tolower(y); };
  for (; !a.empty() && !b.empty() && same(a.front(), b.front()); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && same(a.back(), b.back()); b.remove_suffix(1)) a.remove_suffix(1);
  return (a.size() < 2 && b.size() < 2) || (a.size() == 2 && b.size() == 2 && same(a[0], b[1]) && same(a[1], b[0]));
}

}  // namespace

std::vector<EventId> nearest_names(const Strings& names, std::string_view text, std::size_t count) {
  std::bitset<1 << kTrigramBits> wanted;
  for_each_trigram(text, [&](std::uint32_t trigram) { wanted[trigram] = true; });
  const auto size = static_cast<double>(wanted.count());
  Best<std::pair<double, EventId>, std::less<>> best(count);
  for (EventId event = 0; event < names.size(); ++event) {
    double shared = 0;
    double all = 0;
    for_each_trigram(names[event], [&](std::uint32_t trigram) {
      shared += wanted[trigram] ? 1 : 0;
      ++all;
    });
    if (shared > 0) best.add({-std::min(shared, size) / (3 * size + all), event});
  }
  std::vector<EventId> nearest;
  for (const auto& [distance, event] : std::move(best).sorted()) nearest.push_back(event);
  return nearest;
}

std::vector<std::string> respellings(std::string_view text, std::initializer_list<const Strings*> known) {
  std::vector<std::pair<std::string_view, std::string_view>> mends;
  for (const std::string_view word : words_of(text)) {
    if (word.size() >= kShortestMended && mends.size() < kMostWordsMended) mends.emplace_back(word, "");
  }
  for (const Strings* texts : known) {
    for (std::size_t i = 0; i < texts->size(); ++i) {
      for (const std::string_view word : words_of((*texts)[i])) {
        for (auto& [typed, meant] : mends) {
          if (absl::EqualsIgnoreCase(typed, word)) meant = typed;
          if (meant.empty() && is_one_slip(typed, word)) meant = word;
        }
      }
    }
  }
  std::erase_if(mends, [](const auto& mend) { return mend.second.empty() || mend.second == mend.first; });
  std::vector<std::string> texts;
  texts.reserve(mends.size() + 1);
  for (const auto& mend : mends) texts.push_back(absl::StrReplaceAll(text, {mend}));
  if (mends.size() > 1) texts.push_back(absl::StrReplaceAll(text, mends));
  return texts;
}

}  // namespace portent
