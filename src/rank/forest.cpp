#include "rank/forest.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <bit>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "files/bytes.hpp"

// A model file has three lines of text (signature and format, the features' names, the numbers of trees and nodes), and
// then the two arrays as they lie in memory.
namespace portent {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(Forest::Node) == 16);

constexpr std::string_view kSignature = "portent forest ";
constexpr std::string_view kFormat = "1";

/// Calls `step(from, to)` down one tree, and returns the leaf's value.
template <class Step>
float descend(const Forest& forest, std::uint32_t root, const Features& features, Step step) {
  const Forest::Node* node = &forest.nodes[root];
  while (node->children != 0) {
    const bool above = static_cast<float>(features[node->feature]) > node->threshold;
    const Forest::Node* child = &forest.nodes[node->children + (above ? 1 : 0)];
    step(*node, *child);
    node = child;
  }
  return node->value;
}

template <class T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
std::vector<T> take(std::string_view& bytes, std::size_t count) {
  std::vector<T> values(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T)));
  return values;
}

}  // namespace

double Forest::score(const Features& features) const {
  double sum = 0;
  for (const std::uint32_t root : roots) sum += descend(*this, root, features, [](const Node&, const Node&) {});
  return sum;
}

Features Forest::contributions(const Features& features) const {
  Features moves{};
  for (const std::uint32_t root : roots) {
    descend(*this, root, features,
            [&](const Node& from, const Node& to) { moves[from.feature] += double{to.value} - from.value; });
  }
  return moves;
}

double Forest::baseline() const {
  double sum = 0;
  for (const std::uint32_t root : roots) sum += nodes[root].value;
  return sum;
}

void Forest::add(const Forest& other, double weight) {
  const auto offset = static_cast<std::uint32_t>(nodes.size());
  for (const std::uint32_t root : other.roots) roots.push_back(root + offset);
  for (Node node : other.nodes) {
    node.value = static_cast<float>(node.value * weight);
    if (node.children != 0) node.children += offset;
    nodes.push_back(node);
  }
}

std::string forest_bytes(const Forest& forest) {
  return absl::StrCat(kSignature, kFormat, "\n", absl::StrJoin(kFeatureNames, " "), "\n", forest.roots.size(), " ",
                      forest.nodes.size(), "\n", bytes_of(forest.roots), bytes_of(forest.nodes));
}

Forest parse_forest(std::string_view bytes, const std::string& origin) {
  if (!bytes.starts_with(kSignature)) throw Error(origin + ": this is not a model. Make one with: portent train");
  const auto require = [&](bool is_intact) {
    if (!is_intact) throw Error(origin + ": the model is damaged. Train it again.");
  };
  const std::vector<std::string_view> parts = absl::StrSplit(bytes, absl::MaxSplits('\n', 3));
  require(parts.size() == 4 && !parts[0].ends_with('\r'));
  if (parts[0].substr(kSignature.size()) != kFormat)
    throw Error(origin + ": the model has a format from a newer Portent. Upgrade Portent.");
  std::vector<std::uint32_t> features;
  for (const std::string_view name : absl::StrSplit(parts[1], ' ')) {
    features.push_back(static_cast<std::uint32_t>(std::ranges::find(kFeatureNames, name) - kFeatureNames.begin()));
    if (features.back() == kFeatureCount)
      throw Error(origin + ": this Portent has no feature " + excerpt(name) + ". Train the model again.");
  }
  const std::pair<std::string_view, std::string_view> sizes = absl::StrSplit(parts[2], ' ');
  std::uint32_t trees = 0;
  std::uint32_t nodes = 0;
  std::string_view arrays = parts[3];
  require(absl::SimpleAtoi(sizes.first, &trees) && absl::SimpleAtoi(sizes.second, &nodes) &&
          arrays.size() == trees * sizeof(std::uint32_t) + nodes * sizeof(Forest::Node));
  Forest forest{take<std::uint32_t>(arrays, trees), take<Forest::Node>(arrays, nodes)};
  for (const std::uint32_t root : forest.roots) require(root < nodes);
  for (std::uint32_t i = 0; i < nodes; ++i) {
    Forest::Node& node = forest.nodes[i];
    require(std::isfinite(node.value) && node.feature < features.size() &&
            (node.children == 0 || (node.children > i && node.children < nodes - 1)));
    node.feature = features[node.feature];
  }
  return forest;
}

Forest read_forest(const std::filesystem::path& path) {
  if (path.empty()) return parse_forest(embedded("rank/default.forest"), "the built-in ranker");
  return parse_forest(read_bytes(path).view, path);
}

}  // namespace portent
