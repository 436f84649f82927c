#include "ingest/read_records.hpp"

#include <absl/strings/str_cat.h>

#include <exception>
#include <filesystem>
#include <utility>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/stable_hash.hpp"
#include "core/text.hpp"
#include "files/input_files.hpp"
#include "ingest/input_records.hpp"
#include "ingest/repeats.hpp"

namespace portent {
namespace {

/// The records of each file, file in a zip and sheet, in order.
std::vector<Records> read_each(const std::vector<Source>& sources, const InputOptions& options, Need need) {
  std::vector<const Source*> tables;
  std::vector<std::string> paths;
  for (const Source& source : sources) {
    if (source.stream != nullptr || source.row_groups) {
      tables.push_back(&source);
    } else {
      paths.push_back(source.name);
    }
  }
  const std::vector<InputFile> files = find_input_files(paths);
  const std::size_t count = files.size() + tables.size();
  if (count == 0) throw UsageError("there is no input. Name a file or a folder.");
  const bool is_share = options.part_of && options.part_of->has_many_files;

  // Of several bad files, the first is the one reported, whichever thread fails first.
  std::vector<std::vector<Records>> read(count);
  std::vector<std::exception_ptr> failures(count);
  parallel_each(count, [&](std::size_t i) {
    try {
      if (i >= files.size()) {
        read[i].push_back(records_from_source(*tables[i - files.size()], options, need, count > 1 || is_share));
        return;
      }
      std::vector<Part> parts = open_parts(files[i].path, files[i].is_named && !is_share);
      for (Part& part : parts)
        read[i].push_back(
            records_from_part(std::exchange(part, {}), options, need, count > 1 || is_share || parts.size() > 1));
    } catch (const Error&) {
      failures[i] = std::current_exception();
    }
  });
  std::vector<Records> all;
  for (std::size_t i = 0; i < count; ++i) {
    if (failures[i]) std::rethrow_exception(failures[i]);
    std::ranges::move(read[i], std::back_inserter(all));
  }
  return all;
}

void refuse_empty(const std::vector<Records>& parts) {
  const auto summary = [](const Records& part) -> const InputSummary& { return part.inputs[0]; };
  if (std::ranges::any_of(parts, [&](const Records& part) { return summary(part).rows > 0; })) return;
  // What was said of a file that might have been data is of most use.
  const InputSummary& input =
      summary(*std::ranges::max_element(parts, {}, [&](const Records& part) { return summary(part).left_out.size(); }));
  throw Error(input.name + (input.left_out.empty() ? ":2: the file has no rows. Add one for each post or event."
                                                   : ": " + input.left_out));
}

/// Gives kNoTime to the rows outside the period, and returns how many of them --from and --to cut off.
std::size_t mark_outside_period(Records& records, const InputOptions& options, const std::vector<std::size_t>& sizes) {
  const Period given = given_period(options.from, options.to, records.dated, options.time);
  std::size_t outside = 0;
  for (Seconds& time : records.time) {
    if (time == kNoTime || given.holds(time)) continue;
    time = kNoTime;
    ++outside;
  }
  const Period core = options.part_of ? options.part_of->core
                      : records.dated
                          ? core_period(count_days(records.time), !options.from.empty(), !options.to.empty())
                          : Period{};
  for (std::size_t input = 0, row = 0; input < sizes.size(); ++input) {
    for (std::size_t local = 0; local < sizes[input]; ++local, ++row) {
      Seconds& time = records.time[row];
      if (time == kNoTime || core.holds(time)) continue;
      records.inputs[input].skipped.push_back(
          {records.inputs[input].locate(local),
           iso_time(time).substr(0, 10) + " lies far from the other dates. To keep it, give --from and --to."});
      time = kNoTime;
    }
  }
  return outside;
}

/// A text counts by its length, which with the times is enough to tell one archive from another.
void note_digests(Records& records, const std::vector<std::size_t>& sizes) {
  const Strings names = records.events.names();
  for (std::size_t input = 0, row = 0; input < sizes.size(); ++input) {
    std::uint64_t sum = 0;
    StableHash hash;
    for (const std::size_t end = row + sizes[input]; row < end; ++row) {
      sum = (sum * 1021 + static_cast<std::uint64_t>(records.time[row])) * 1021 +
            (records.text.empty() ? 0 : records.text[row].size());
      if (records.are_events) hash.add(names[records.event[row]]);
    }
    hash.add_number(sum);
    records.inputs[input].digest = static_cast<std::uint32_t>(hash.value());
  }
}

void note_periods(Records& records, const std::vector<std::size_t>& sizes, const Zone& zone) {
  for (std::size_t input = 0, row = 0; input < sizes.size(); row += sizes[input++]) {
    Period period{std::numeric_limits<Seconds>::max(), kNoTime};
    for (const Seconds time : std::span(records.time).subspan(row, sizes[input])) {
      if (time != kNoTime) period = {std::min(period.first, time), std::max(period.last, time)};
    }
    if (period.last != kNoTime) records.inputs[input].period = on_the_clocks(period, records.dated, zone);
  }
}

/// Among several files, a post that names no source gets its file's name.
void name_sources(Records& records, const std::vector<std::size_t>& sizes) {
  for (std::size_t input = 0, row = 0; input < sizes.size() && !records.source.empty(); row += sizes[input++]) {
    const auto name = std::make_shared<const std::string>(std::filesystem::path(records.inputs[input].name).stem());
    records.memory.push_back(name);
    for (std::string_view& source : std::span(records.source).subspan(row, sizes[input])) {
      if (source.empty()) source = *name;
    }
  }
}

Records as_one_archive(std::vector<Records> parts, const std::vector<Source>& sources, const InputOptions& options,
                       Need need) {
  if (!options.part_of) refuse_empty(parts);
  std::vector<std::size_t> sizes;
  std::size_t rows = 0;
  for (const Records& part : parts) rows += sizes.emplace_back(part.size());
  if (rows >= UINT32_MAX) throw Error("the inputs hold more than the limit of 4 billion rows. Narrow them.");

  Records records = join_records(parts);
  records.events.unify_spellings(records.event);
  if (need == Need::Archive) note_digests(records, sizes);
  // Mining counts an event once in a tick, however often it is listed.
  const std::size_t repeats = need == Need::Events ? 0 : mark_repeats(records, sizes);
  records.given_id = {};
  if (need == Need::Archive) records.outside_period = mark_outside_period(records, options, sizes);
  note_periods(records, sizes, options.time.zone);
  const bool are_files = std::ranges::none_of(sources, [](const Source& source) { return source.stream != nullptr; });
  const auto files = std::ranges::count(records.inputs, "", &InputSummary::left_out);
  if (are_files && (files > 1 || (options.part_of && options.part_of->has_many_files))) name_sources(records, sizes);
  if ((need == Need::Archive || repeats > 0) && std::ranges::count(records.time, kNoTime) > 0)
    records.filter([&](std::size_t row) { return records.time[row] != kNoTime; });
  if (records.size() == 0 && rows > 0 && !options.part_of) {
    throw Error(absl::StrCat(records.inputs[0].name, ": none of the ", counted(rows, "row"),
                             " lies between --from and --to. Widen the period."));
  }
  for (InputSummary& input : records.inputs) input.locate = nullptr;
  return records;
}

}  // namespace

Records read_records(const std::vector<Source>& sources, const InputOptions& options, Need need) {
  return as_one_archive(read_each(sources, options, need), sources, options, need);
}

ArchiveRecords read_archive(const std::vector<Source>& sources, const InputOptions& options) {
  std::vector<Records> parts = read_each(sources, options, Need::Archive);
  std::vector<Records> tables;
  if (std::ranges::any_of(parts, [](const Records& part) { return !part.are_events && part.size() > 0; })) {
    // The table of `portent extract` is of posts, and no list of a user's own.
    const auto own = std::ranges::stable_partition(parts, [](const Records& part) {
      return !part.are_events || !part.dated || part.size() == 0 ||
             part.events[part.event[0]].form == GivenEvent::Form::Extracted;
    });
    std::ranges::move(own, std::back_inserter(tables));
    parts.erase(own.begin(), own.end());
  }
  ArchiveRecords archive{as_one_archive(std::move(parts), sources, options, Need::Archive)};
  if (tables.empty()) return archive;
  // A short list has long silences, which make none of its dates stray.
  InputOptions beside = options;
  beside.part_of = InputOptions::Whole{};
  archive.events_beside = as_one_archive(std::move(tables), sources, beside, Need::Archive);
  return archive;
}

}  // namespace portent
