#include "ontology/places.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include "core/embedded.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

struct Gazetteer {
  absl::flat_hash_map<std::string_view, std::string_view> usual_names;
  absl::flat_hash_map<std::string_view, std::string_view> parents;

  Gazetteer() {
    for (const auto& row : embedded_rows("knowledge/places.tsv"))
      (row.at(1) == "=" ? usual_names : parents).emplace(row[0], row.back());
  }
};

}  // namespace

std::optional<Location> find_location(std::string_view name) {
  static const Gazetteer gazetteer;
  const std::string key = name_key(without_qualifier(name));
  const auto usual = gazetteer.usual_names.find(key);
  absl::InlinedVector<std::string_view, 5> chain;
  for (auto at = gazetteer.parents.find(usual == gazetteer.usual_names.end() ? key : usual->second);
       at != gazetteer.parents.end(); at = gazetteer.parents.find(at->second)) {
    chain.push_back(at->first);
  }
  if (chain.empty()) return std::nullopt;
  const auto from_top = [&](std::size_t level) { return level < chain.size() ? chain.rbegin()[level] : ""; };
  return Location{chain[0], from_top(2), from_top(1), from_top(0)};
}

}  // namespace portent
