#include "pipeline/merge_records.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <filesystem>

#include "store/kept_inputs.hpp"

namespace portent {
namespace {

constexpr std::uint32_t kNoRow = UINT32_MAX;
constexpr std::string_view kSuperseded = " (earlier)";

std::string file_stem(const InputSummary& input) { return std::filesystem::path(input.name).stem(); }

/// For each given row, the kept row that is the same, or kNoRow. No kept row stands for two.
std::vector<std::uint32_t> same_rows(const Records& kept, const Records& given) {
  // A source that is only a file's name does not tell two posts apart.
  absl::flat_hash_set<std::string> unnamed{""};
  for (const Records* records : {&kept, &given}) {
    for (const InputSummary& input : records->inputs) unnamed.insert(file_stem(input));
  }
  const auto agree = [&](std::uint32_t old, std::size_t row) {
    return (kept.link[old] == given.link[row] || kept.link[old].empty() || given.link[row].empty()) &&
           (kept.source[old] == given.source[row] || unnamed.contains(kept.source[old]) ||
            unnamed.contains(given.source[row])) &&
           (!kept.are_events ||
            listed_name(kept.events[kept.event[old]]) == listed_name(given.events[given.event[row]]));
  };
  // The kept rows with one time and text form a chain, which a row leaves once it is matched.
  const auto [first, last] = std::ranges::minmax(given.time);
  absl::flat_hash_map<std::pair<Seconds, std::string_view>, std::uint32_t> chains;
  std::vector<std::uint32_t> next(kept.size(), kNoRow);
  for (auto old = static_cast<std::uint32_t>(kept.size()); old-- > 0;) {
    if (kept.time[old] >= first && kept.time[old] <= last)
      next[old] = std::exchange(chains.try_emplace({kept.time[old], kept.text[old]}, kNoRow).first->second, old);
  }
  std::vector<std::uint32_t> same(given.size(), kNoRow);
  for (std::size_t row = 0; row < given.size(); ++row) {
    const auto chain = chains.find({given.time[row], given.text[row]});
    if (chain == chains.end()) continue;
    std::uint32_t* old = &chain->second;
    while (*old != kNoRow && !agree(*old, row)) old = &next[*old];
    if (*old != kNoRow) same[row] = std::exchange(*old, next[*old]);
  }
  return same;
}

/// As a run does among several files. Those of a single file had no need of a name until now.
void name_after_file(Records& records) {
  const auto is_read = [](const InputSummary& input) {
    const auto is_of_events = [](const auto& column) { return column.first == "event" || column.first == "verb"; };
    return input.left_out.empty() && std::filesystem::path(input.name).has_extension() &&
           std::ranges::none_of(input.columns, is_of_events);
  };
  if (std::ranges::count_if(records.inputs, is_read) != 1) return;
  const auto name = std::make_shared<const std::string>(file_stem(*std::ranges::find_if(records.inputs, is_read)));
  records.memory.push_back(name);
  std::ranges::replace(records.source, std::string_view(), std::string_view(*name));
}

bool has_weights(const Records& records) {
  return std::ranges::any_of(records.weight, [](float weight) { return weight != 1; });
}

}  // namespace

void merge_inputs(std::vector<InputSummary>& kept, std::span<const InputSummary> given) {
  for (const InputSummary& input : given) {
    const auto namesake = std::ranges::find(kept, input.name, &InputSummary::name);
    if (namesake == kept.end()) {
      kept.push_back(input);
      continue;
    }
    // What the file held before may now be in the study alone. With no digest, a later run looks post by post.
    InputSummary before = std::exchange(*namesake, input);
    if (before.digest == input.digest) continue;
    before.name += kSuperseded;
    before.digest = 0;
    for (const InputSummary& older : kept) {
      if (older.name == before.name) widen(before.period, older.period);
    }
    std::erase_if(kept, [&](const InputSummary& older) { return older.name == before.name; });
    kept.push_back(std::move(before));
  }
}

MergeCounts merge_records(Records& kept, Records given, bool from_files) {
  MergeCounts counts;
  if (given.size() == 0) return counts;
  for (std::vector<std::string_view>* cells : {&given.text, &given.source, &given.link}) cells->resize(given.size());
  const std::vector<std::uint32_t> same = same_rows(kept, given);
  counts.added = std::ranges::count(same, kNoRow);
  const bool is_whole = given.size() - counts.added == kept.size();
  const bool is_weighted = has_weights(given);
  for (std::size_t row = 0; row < given.size(); ++row) {
    if (same[row] == kNoRow) {
      counts.earliest = std::min(counts.earliest.value_or(given.time[row]), given.time[row]);
      continue;
    }
    float& weight = kept.weight[same[row]];
    const float latest = !is_weighted ? weight : is_whole ? given.weight[row] : std::max(weight, given.weight[row]);
    counts.reweighted += latest != weight;
    weight = given.weight[row] = latest;
    if (given.link[row].empty()) given.link[row] = kept.link[same[row]];
    if (given.source[row].empty()) given.source[row] = kept.source[same[row]];
  }
  if (is_whole) {
    std::ranges::copy(kept.memory, std::back_inserter(given.memory));
    kept = std::move(given);
    return counts;
  }
  if (from_files && counts.added > 0) {
    name_after_file(kept);
    name_after_file(given);
  }
  for (std::size_t row = 0; row < given.size(); ++row) {
    if (same[row] != kNoRow) continue;
    kept.time.push_back(given.time[row]);
    kept.weight.push_back(given.weight[row]);
    kept.text.push_back(given.text[row]);
    kept.source.push_back(given.source[row]);
    kept.link.push_back(given.link[row]);
    if (kept.are_events) kept.event.push_back(kept.events.id(given.events[given.event[row]]));
  }
  std::ranges::copy(given.memory, std::back_inserter(kept.memory));
  merge_inputs(kept.inputs, given.inputs);
  return counts;
}

}  // namespace portent
