#include "happenings/lists.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <string>

#include "core/embedded.hpp"

namespace portent {
namespace {

constexpr auto kNames =
    std::to_array<std::string_view>({"joins", "light", "occurs", "empty", "refused", "kills", "killed", "about", "age",
                                     "percent", "quake", "comparison", "upper", "strict", "fatal", "lately"});

struct Listing {
  unsigned lists = 0;
  double number = 0;
};

Listing listing_of(std::string_view lemma) {
  static const auto listings = [] {
    absl::flat_hash_map<std::string_view, Listing> all;
    for (const auto& row : embedded_rows("happenings/lists.tsv")) {
      if (row.size() > 2) {
        all[row[1]].number = std::stod(std::string(row[2]));
      } else {
        all[row.at(1)].lists |= 1U << (std::ranges::find(kNames, row[0]) - kNames.begin());
      }
    }
    return all;
  }();
  const auto found = listings.find(lemma);
  return found == listings.end() ? Listing{} : found->second;
}

}  // namespace

bool is_listed(List list, std::string_view lemma) { return listing_of(lemma).lists >> static_cast<int>(list) & 1; }

double spelt_number(std::string_view lemma) { return listing_of(lemma).number; }

}  // namespace portent
