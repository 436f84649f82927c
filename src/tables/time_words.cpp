#include "tables/time_words.hpp"

#include <absl/container/flat_hash_map.h>

#include <map>
#include <span>

#include "core/embedded.hpp"

namespace portent {
namespace {

using Words = absl::flat_hash_map<std::string_view, TimeWord>;

Words read_words() {
  using Kind = TimeWord::Kind;
  constexpr std::size_t kShortest = 3;
  Words words;
  for (const auto& row : embedded_rows("io/time_words.tsv")) {
    const bool has_value = row[0] == "offset" || row[0] == "region";
    const bool may_be_cut = row[0] == "month" || row[0] == "weekday";
    std::int64_t position = 0;
    for (const std::string_view word : std::span(row).subspan(has_value ? 2 : 1)) {
      const TimeWord meaning = row[0] == "month"    ? TimeWord{Kind::Month, ++position}
                               : row[0] == "offset" ? TimeWord{Kind::Offset, 60 * std::stoll(std::string(row[1]))}
                               : row[0] == "region" ? TimeWord{Kind::Region, 0, row[1]}
                                                    : TimeWord{};
      for (std::size_t size = may_be_cut ? kShortest : word.size(); size <= word.size(); ++size)
        words[word.substr(0, size)] = meaning;
    }
  }
  return words;
}

const Words& all_words() {
  static const Words words = read_words();
  return words;
}

}  // namespace

const TimeWord* find_time_word(std::string_view word) {
  const auto found = all_words().find(word);
  return found == all_words().end() ? nullptr : &found->second;
}

const Zone& region_zone(const TimeWord& word) {
  static const auto zones = [] {
    std::map<std::string_view, Zone> result;
    for (const auto& [name, meaning] : all_words()) {
      if (!meaning.region.empty()) result.try_emplace(meaning.region, std::string(meaning.region));
    }
    return result;
  }();
  return zones.at(word.region);
}

}  // namespace portent
