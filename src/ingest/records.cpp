#include "ingest/records.hpp"

#include <absl/strings/str_cat.h>

#include <exception>
#include <utility>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "ingest/roles.hpp"
#include "ingest/table_records.hpp"

namespace portent {
namespace {

/// Calls `visit` with each per-row vector's member pointer.
template <class Visit>
void for_each_column(Visit visit) {
  visit(&Records::weight);
  visit(&Records::text);
  visit(&Records::source);
  visit(&Records::link);
  visit(&Records::event);
  visit(&Records::time);
}

Records read_one(const Source& source, const InputOptions& options, Need need, bool name_sources) {
  const TableOptions wanted = table_options(options, need);
  if (source.stream != nullptr || source.row_groups) {
    return records_from_table(read_table(source, wanted), options, need, name_sources && source.stream == nullptr);
  }
  const Bytes bytes = read_bytes(source.name);
  if (need == Need::Posts || !options.columns.empty() || !is_tick_lines(bytes)) {
    return records_from_table(read_content(bytes, wanted), options, need, name_sources);
  }
  Records records = records_from_tick_lines(as_utf8(bytes, options.encoding), options.time);
  if (need == Need::Archive) records.weight.assign(records.size(), 1);
  return records;
}

Records join(std::vector<Records>& parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  Records all;
  Interner names;
  for (Records& part : parts) {
    if (all.size() > 0 && part.size() > 0 && (part.are_events != all.are_events || part.dated != all.dated)) {
      const auto kind = [](const Records& r) {
        return !r.are_events ? "posts" : r.dated ? "dated events" : "events at integer ticks";
      };
      throw Error(absl::StrCat(part.inputs[0].name, ": holds ", kind(part), ", but the files before it hold ",
                               kind(all), ". Give files of one kind."));
    }
    if (part.size() > 0) std::tie(all.are_events, all.dated) = std::tie(part.are_events, part.dated);
    renumber(part.event, part.names, names);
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
  all.names = names.names();
  return all;
}

void unify_spellings(Records& records) {
  Strings names;
  for (std::size_t i = 0; i < records.names.size(); ++i) names.push_back(usual_spelling(records.names[i]));
  if (names.bytes == records.names.bytes) return;
  Interner distinct;
  renumber(records.event, names, distinct);
  records.names = distinct.names();
}

void keep_period(Records& records, const InputOptions& options, const std::vector<std::size_t>& sizes) {
  const std::size_t before = records.size();
  const Period given = given_period(options.from, options.to, records.dated, options.time);
  for (Seconds& time : records.time) time = given.holds(time) ? time : kNoTime;

  const Period core = options.part_of ? options.part_of->core
                      : records.dated
                          ? core_period(count_days(records.time), !options.from.empty(), !options.to.empty())
                          : Period{};
  std::size_t strays = 0;
  for (std::size_t input = 0, row = 0; input < sizes.size(); ++input) {
    for (std::size_t local = 0; local < sizes[input]; ++local, ++row) {
      Seconds& time = records.time[row];
      if (time == kNoTime || core.holds(time)) continue;
      records.inputs[input].skipped.push_back(
          {records.inputs[input].locate(local),
           iso_time(time).substr(0, 10) + " lies far from the other dates. To keep it, give --from and --to."});
      time = kNoTime;
      ++strays;
    }
  }
  records.filter([&](std::size_t row) { return records.time[row] != kNoTime; });
  records.outside_period = before - records.size() - strays;
  if (records.size() == 0 && before > 0 && !options.part_of) {
    throw Error(absl::StrCat(records.inputs[0].name, ": none of the ", counted(before, "row"),
                             " lies between --from and --to. Widen the period."));
  }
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

Records read_records(const std::vector<Source>& sources, const InputOptions& options, Need need) {
  std::vector<Source> files;
  for (const Source& source : sources) {
    if (source.stream != nullptr || source.row_groups) {
      files.push_back(source);
      continue;
    }
    for (std::string& path : expand_folders({source.name})) files.push_back({std::move(path)});
  }
  if (files.empty()) throw UsageError("there is no input. Name a file or a folder.");

  // Of several bad files, the first is the one reported, whichever thread fails first.
  std::vector<Records> parts(files.size());
  std::vector<std::exception_ptr> failures(files.size());
  parallel_each(files.size(), [&](std::size_t i) {
    try {
      parts[i] =
          read_one(files[i], options, need, options.part_of ? options.part_of->has_many_files : files.size() > 1);
    } catch (const Error&) {
      failures[i] = std::current_exception();
    }
  });
  std::vector<std::size_t> sizes;
  std::size_t rows = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (failures[i]) std::rethrow_exception(failures[i]);
    sizes.push_back(parts[i].size());
    rows += parts[i].inputs[0].rows;
  }
  if (rows == 0 && !options.part_of)
    throw Error(parts[0].inputs[0].name + ":2: the file has no rows. Add one for each post or event.");
  if (rows >= UINT32_MAX) throw Error("the inputs hold more than the limit of 4 billion rows. Narrow them.");

  Records records = join(parts);
  unify_spellings(records);
  if (need == Need::Archive) keep_period(records, options, sizes);
  for (InputSummary& input : records.inputs) input.locate = nullptr;
  return records;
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
  throw Error(absl::StrCat(
      input.skipped[0].where, ": ", input.skipped[0].reason, " (", with_commas(skipped), " of ",
      counted(input.rows, "row"), " cannot be read.",
      skipped < input.rows ? absl::StrCat(" To go on without them, add --max-skipped ", share, ".") : "", ")"));
}

}  // namespace portent
