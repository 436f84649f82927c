#include "query/watch_cache.hpp"

#include <absl/strings/str_cat.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/parallel.hpp"
#include "core/stable_hash.hpp"
#include "query/event_words.hpp"
#include "query/watch_json.hpp"
#include "store/folder.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

constexpr int kWatchScoresFormat = 1;

void add_file_state(StableHash& hash, const fs::path& file) {
  std::error_code is_missing;
  hash.add_number(fs::last_write_time(file, is_missing).time_since_epoch().count());
  hash.add_number(fs::file_size(file, is_missing));
}

/// The manifest is that of the run that is open, which may no longer be the one in the folder.
StableHash study_state(const Study& study) {
  StableHash hash;
  hash.add(absl::StrCat(PORTENT_VERSION, dump(manifest_json(study.manifest()))));
  for (const char* name : {study_file::kManifest, study_file::kEdits, study_file::kCorrections})
    add_file_state(hash, study.folder() / name);
  for (const Edit& edit : read_edits(study.folder())) {
    hash.add(edit_words(edit));
    for (const std::string& file : dates_files(edit.event)) add_file_state(hash, file);
  }
  return hash;
}

std::string score_key(StableHash hash, const Watch& watch) {
  hash.add(absl::StrCat(watch.number, "\n", watch.seen_until, "\n", watch.antecedent, "\n", watch.consequent, "\n",
                        watch.within));
  for (const std::string* words : {&watch.antecedent, &watch.consequent}) {
    for (const std::string& file : dates_files(*words)) add_file_state(hash, file);
  }
  for (const std::string& spec : watch.series) {
    const std::string file = split_series(spec).second;
    add_file_state(hash, file);
    add_file_state(hash, file.substr(0, file.rfind(':')));
  }
  return absl::StrCat(absl::Hex(hash.value()));
}

/// A damaged file, or one of another format, only costs the time to count again.
std::map<std::string, WatchScore> stored_scores(const fs::path& path) {
  try {
    const Json json = Json::parse(std::ifstream(path));
    std::map<std::string, WatchScore> scores;
    if (json.at("format_version") != kWatchScoresFormat) return {};
    for (const auto& [key, score] : json.at("scores").items()) scores[key] = watch_from_json(score);
    return scores;
  } catch (const Json::exception&) {
    return {};
  }
}

void store_scores(const fs::path& path, const std::map<std::string, WatchScore>& scores) {
  Json json{{"format_version", kWatchScoresFormat}, {"scores", Json::object()}};
  for (const auto& [key, score] : scores) json["scores"][key] = watch_json(score);
  try {
    const FileLock no_swap = hold_in_place(path.parent_path());
    write_file(path, dump(json) + "\n");
  } catch (const Error&) {
    return;  // A study that cannot be written to can still be asked.
  }
}

}  // namespace

std::vector<std::string> dates_files(std::string_view claim) {
  std::vector<std::string> files;
  for (std::size_t at = 0; (at = claim.find(kDatesPrefix, at)) != std::string_view::npos;) {
    const std::string_view rest = claim.substr(at += kDatesPrefix.size());
    for (const std::string_view name : {rest, rest.substr(0, rest.find_first_of(", "))}) {
      if (std::error_code ignored; !fs::is_regular_file(name, ignored)) continue;
      files.emplace_back(name);
      break;
    }
  }
  return files;
}

std::vector<WatchScore> current_scores(const Study& study, std::span<const Watch> watches, Progress& progress) {
  if (watches.empty()) return {};
  const fs::path path = study.folder() / study_file::kWatchScores;
  const StableHash state = study_state(study);
  const std::map<std::string, WatchScore> stored = stored_scores(path);
  std::vector<std::string> keys(watches.size());
  std::vector<WatchScore> scores(watches.size());
  progress.begin("Keeping score", watches.size());
  parallel_each(watches.size(), [&](std::size_t i) {
    keys[i] = score_key(state, watches[i]);
    scores[i] = stored.contains(keys[i]) ? stored.at(keys[i]) : score_watch(study, watches[i]);
    progress.advance(1);
  });
  std::map<std::string, WatchScore> current;
  for (std::size_t i = 0; i < watches.size(); ++i) {
    // What made a count fail may be mended without a trace in the key.
    if (!scores[i].whole_verdict.empty()) current[keys[i]] = scores[i];
  }
  if (std::ranges::any_of(current, [&](const auto& entry) { return !stored.contains(entry.first); }))
    store_scores(path, current);
  return scores;
}

}  // namespace portent
