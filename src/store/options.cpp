#include "store/options.hpp"

#include <absl/strings/str_cat.h>
#include <arrow/util/thread_pool.h>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "files/arrow_check.hpp"

namespace portent {

Thresholds Options::thresholds(std::uint32_t default_min_sup) const {
  const std::int64_t support = min_sup.value_or(default_min_sup);
  if (support < 1 || support > UINT32_MAX) {
    throw UsageError(
        absl::StrCat("--min-sup ", support,
                     " is out of range. It is how often an episode must occur: give 1 or more, up to 4 billion."));
  }
  if (max_interval < 2 || max_interval > kMaxInterval) {
    throw UsageError(
        absl::StrCat("--max-interval ", max_interval,
                     " is out of range. An episode's lag is below it, in ticks: give 2 or more, up to a trillion."));
  }
  return {static_cast<std::uint32_t>(support), max_interval};
}

InputOptions Options::input() const {
  if (max_skipped < 0 || max_skipped > 100)
    throw UsageError(
        absl::StrCat("--max-skipped ", max_skipped, " is out of range. Give a percentage, from 0 to 100."));
  const TimeOptions time{Zone(timezone), parse_date_order(date_order),
                         tick.empty() ? std::nullopt : std::optional(parse_tick_length(tick))};
  return {time_column,  text_column, weight_column,       columns, encoding, time, from, to,
          event_column, max_skipped, parse_format(format)};
}

void run_on_threads(std::int64_t threads, const std::function<void()>& job) {
  if (threads < 0)
    throw UsageError(absl::StrCat("--threads ", threads, " is out of range. Give 1 or more, or 0 for all."));
  with_threads(static_cast<int>(std::min<std::int64_t>(threads, INT32_MAX)), [&] {
    check(arrow::SetCpuThreadPoolCapacity(thread_count()), "threads");
    job();
  });
}

std::vector<Source> file_sources(const std::vector<std::string>& paths) {
  std::vector<Source> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back({path});
  return sources;
}

std::vector<std::string> source_paths(const std::vector<Source>& sources) {
  std::vector<std::string> paths;
  for (const Source& source : sources) {
    if (source.stream == nullptr) paths.push_back(source.name);
  }
  return paths;
}

}  // namespace portent
