#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/event.hpp"

namespace portent {

constexpr std::size_t kPage = 20;
constexpr int kMostForAnEvent = 3;
constexpr int kMostForAVerb = 5;

/// An event with the way down the ontology to each of its terms: `die|Agent/Person/Artist/|`. An event's lineage begins
/// part by part like those of the narrower events that it covers.
std::string lineage(const Knowledge& knowledge, const Event& event);

/// Whether two lineages can tell of one happening: one is the other under broader or narrower classes.
bool are_kin(std::string_view a, std::string_view b);

struct Lineages {
  std::string_view antecedent;
  std::string_view consequent;
};

/// Which sides of the episodes a query has left open. A side that it has fixed is not counted.
struct OpenSides {
  bool antecedent = true;
  bool consequent = true;
};

/// The first `limit` of the `ranked` rows that make a varied list. A row is folded into a better one where both their
/// events are kin. It is passed over while its event or verb has its share of the last page; such rows follow at the
/// end, if there is room.
std::vector<std::size_t> vary(std::span<const std::size_t> ranked, const std::function<Lineages(std::size_t)>& lineages,
                              std::size_t limit, OpenSides open = {});

}  // namespace portent
