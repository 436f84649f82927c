#include "ingest/repeats.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <algorithm>

namespace portent {
namespace {

using Mark = std::vector<std::string_view> Records::*;

/// What tells apart two posts with one time and text, such as two outlets' copies of a story: only a column that every
/// input has can.
std::vector<Mark> distinguishing_marks(const Records& records, std::span<const std::size_t> sizes) {
  const auto all_fill = [&](Mark mark) {
    const std::vector<std::string_view>& cells = records.*mark;
    auto first = cells.begin();
    return !cells.empty() && std::ranges::all_of(sizes, [&](std::size_t size) {
      first += size;
      return size == 0 || std::any_of(first - size, first, [](std::string_view cell) { return !cell.empty(); });
    });
  };
  if (all_fill(&Records::given_id)) return {&Records::given_id};
  std::vector<Mark> marks{&Records::source, &Records::link};
  std::erase_if(marks, [&](Mark mark) { return !all_fill(mark); });
  return marks;
}

/// The stretches of time that several inputs cover, in order.
std::vector<Period> overlaps(const Records& records, std::span<const std::size_t> sizes) {
  std::vector<Period> periods;
  std::size_t row = 0;
  for (const std::size_t size : sizes) {
    if (size == 0) continue;
    const auto [first, last] = std::ranges::minmax(std::span(records.time).subspan(row, size));
    periods.push_back({first, last});
    row += size;
  }
  std::ranges::sort(periods, {}, &Period::first);
  std::vector<Period> shared;
  Seconds covered = kNoTime;
  for (const Period& period : periods) {
    const Seconds end = std::min(covered, period.last);
    if (period.first <= end && (shared.empty() || end > shared.back().last)) shared.push_back({period.first, end});
    covered = std::max(covered, period.last);
  }
  return shared;
}

}  // namespace

std::size_t mark_repeats(Records& records, std::span<const std::size_t> sizes) {
  if (sizes.size() < 2) return 0;
  const std::vector<Period> shared = overlaps(records, sizes);
  const std::vector<Mark> marks = distinguishing_marks(records, sizes);
  struct Seen {
    std::uint32_t first_row;
    std::uint32_t kept = 0;
    std::uint32_t input = 0;
    std::uint32_t in_that_input = 0;
  };
  absl::flat_hash_map<std::pair<Seconds, std::size_t>, Seen> seen;
  std::size_t repeats = 0;
  for (std::uint32_t input = 0, row = 0; input < sizes.size(); ++input) {
    for (const std::size_t end = row + sizes[input]; row < end; ++row) {
      Seconds& time = records.time[row];
      const auto period = std::ranges::lower_bound(shared, time, {}, &Period::last);
      if (period == shared.end() || !period->holds(time)) continue;
      std::size_t hash =
          absl::HashOf(records.text.empty() ? "" : records.text[row], records.event.empty() ? 0 : records.event[row]);
      for (const Mark mark : marks) hash = absl::HashOf(hash, (records.*mark)[row]);
      Seen& post = seen.try_emplace({time, hash}, Seen{row}).first->second;
      if (std::exchange(post.input, input) != input) post.in_that_input = 0;
      if (++post.in_that_input > post.kept) {
        ++post.kept;
        continue;
      }
      // A later export has counted more shares.
      float& weight = records.weight[post.first_row];
      if (post.in_that_input == 1) weight = std::max(weight, records.weight[row]);
      time = kNoTime;
      ++records.inputs[input].repeated;
      ++repeats;
    }
  }
  return repeats;
}

}  // namespace portent
