#include "ingest/records.hpp"

#include <absl/strings/str_cat.h>

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

/// Calls `visit` with each per-row vector's member pointer.
template <class Visit>
void for_each_column(Visit visit) {
  visit(&Records::weight);
  visit(&Records::text);
  visit(&Records::source);
  visit(&Records::link);
  visit(&Records::given_id);
  visit(&Records::event);
  visit(&Records::time);
}

}  // namespace

void Records::filter(const std::function<bool(std::size_t)>& keep) {
  std::vector<bool> kept(size());
  for (std::size_t row = 0; row < size(); ++row) kept[row] = keep(row);
  for_each_column([&](auto column) {
    auto& values = this->*column;
    std::size_t count = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (kept[row]) values[count++] = values[row];
    }
    values.resize(count);
  });
}

Records join_records(std::vector<Records>& parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  Records all;
  for (Records& part : parts) {
    if (all.size() > 0 && part.size() > 0 && (part.are_events != all.are_events || part.dated != all.dated)) {
      const auto kind = [](const Records& r) {
        return !r.are_events ? "posts" : r.dated ? "dated events" : "events at integer ticks";
      };
      throw Error(absl::StrCat(part.inputs[0].name, ": holds ", kind(part), ", but the files before it hold ",
                               kind(all), ". Give files of one kind."));
    }
    if (part.size() > 0) std::tie(all.are_events, all.dated) = std::tie(part.are_events, part.dated);
    all.events.take_in(part.events, part.event);
    const std::size_t before = all.size();
    const std::size_t after = before + part.size();
    for_each_column([&](auto column) {
      if ((all.*column).empty() && (part.*column).empty()) return;
      (all.*column).resize(before);
      (all.*column).insert((all.*column).end(), (part.*column).begin(), (part.*column).end());
      (all.*column).resize(after);
    });
    all.not_happened += part.not_happened;
    all.not_tellable += part.not_tellable;
    all.inputs.push_back(std::move(part.inputs[0]));
    all.memory.insert(all.memory.end(), part.memory.begin(), part.memory.end());
    part = {};
  }
  return all;
}

Clock clock_for(const Records& records, const TimeOptions& options) {
  const TickLength length = options.tick.value_or(records.dated ? TickLength{} : TickLength{1, false});
  if (length.is_duration != records.dated) {
    throw UsageError("--tick needs a unit, since the input has dates. Write one like 15m, 6h or 1d.");
  }
  return {length, options.zone};
}

void refuse_many_skipped(const InputSummary& input, std::int64_t percent, std::size_t excused) {
  const std::size_t skipped = input.skipped.size();
  if (skipped <= excused) return;
  const std::size_t share = (100 * (skipped - excused) + input.rows - 1) / input.rows;
  if (std::cmp_less_equal(share, percent) && skipped < input.rows) return;
  const std::string message = absl::StrCat(
      input.skipped[0].where, ": ", input.skipped[0].reason, " (", with_commas(skipped), " of ",
      counted(input.rows, "row"), " cannot be read.",
      skipped < input.rows ? absl::StrCat(" To go on without them, add --max-skipped ", share, ".") : "", ")");
  if (skipped == input.rows) throw NotData(message);
  throw Error(message);
}

}  // namespace portent
