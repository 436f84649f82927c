#include "store/folder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

void refuse_other_content(const fs::path& target) {
  if (!fs::exists(target) || (fs::is_directory(target) && fs::is_empty(target))) return;
  if (fs::is_directory(target)) {
    const auto manifest = nlohmann::json::parse(std::ifstream(target / study_file::kManifest), nullptr, false);
    if (manifest.contains("format_version") && manifest.contains("portent_version")) return;
  }
  throw Error(target.string() + ": this exists and is not a study, so it is left alone. Give -o a new name.");
}

/// By links where the file system has them, which take no space.
void copy_tree(const fs::path& from, const fs::path& to) {
  std::error_code no_links;
  const auto everything = fs::copy_options::recursive | fs::copy_options::copy_symlinks;
  fs::copy(from, to, everything | fs::copy_options::create_hard_links, no_links);
  if (no_links) fs::copy(from, to, everything | fs::copy_options::skip_existing);
}

/// What is changed in place is not shared with the study that follows.
void keep_copy_of_study(const fs::path& study, const fs::path& copy) {
  copy_tree(study, copy);
  if (fs::remove(copy / study_file::kGrades)) fs::copy_file(study / study_file::kGrades, copy / study_file::kGrades);
  for (const fs::directory_entry& entry : fs::directory_iterator(copy)) {
    if (entry.is_regular_file()) wait_for_disk(entry);
  }
  wait_for_disk(copy);
}

/// Links are the same files under a second name, so a server that has the grades open loses nothing.
void carry_over(const fs::path& from, const fs::path& to) {
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path name = entry.path().filename();
    const bool was_setting = name == study_file::kKnowledge || name == study_file::kCorrections ||
                             name == study_file::kModel || name == study_file::kAdjustedModel ||
                             name == study_file::kSeries || name == study_file::kListedEvents;
    if (name == study_file::kGrades) fs::remove(to / name);
    if (!was_setting && !fs::exists(to / name)) copy_tree(entry, to / name);
  }
}

}  // namespace

FileLock hold_in_place(const fs::path& study) { return FileLock(fs::canonical(study).parent_path()); }

bool is_study_file(const fs::path& path) {
  std::error_code ignored;
  // Writing follows a link, so the check does too.
  const fs::path file = fs::weakly_canonical(path, ignored);
  return std::ranges::find(study_file::kAll, file.filename()) != study_file::kAll.end() &&
         fs::exists(file.parent_path() / study_file::kManifest, ignored);
}

DraftFolder::DraftFolder(const fs::path& target) : target_(fs::weakly_canonical(fs::absolute(target))) {
  if (!target_.has_filename()) target_ = target_.parent_path();
  const fs::path parent = target_.parent_path();
  if (!fs::exists(target_)) fs::create_directories(parent);
  const FileLock alone(parent);
  refuse_other_content(target);
  const std::string prefix = "." + target_.filename().string() + ".draft-";
  // A run that was killed has left its draft, and with its end released the lock on it.
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    if (entry.is_directory() && entry.path().filename().string().starts_with(prefix) && FileLock(entry, false).held())
      fs::remove_all(entry);
  }
  for (int number = 1; draft_.empty(); ++number) {
    const fs::path name = parent / (prefix + std::to_string(number));
    if (fs::create_directory(name)) draft_ = name;
  }
  in_use_ = std::make_unique<FileLock>(draft_);
}

DraftFolder::~DraftFolder() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove_all(draft_, ignored);
}

void DraftFolder::move_files_in() const {
  const std::vector<fs::path> files(fs::directory_iterator(draft_), {});
  for (const fs::path& file : files) wait_for_disk(file);
  for (const fs::path& file : files) fs::rename(file, target_ / file.filename());
  wait_for_disk(target_);
}

void DraftFolder::commit(const fs::path& keep_as) {
  for (const fs::directory_entry& entry : fs::directory_iterator(draft_)) wait_for_disk(entry);
  const FileLock alone(target_.parent_path());
  refuse_other_content(target_);
  if (!fs::exists(target_)) {
    wait_for_disk(draft_);
    fs::rename(draft_, target_);
    wait_for_disk(target_.parent_path());
  } else {
    if (!keep_as.empty()) keep_copy_of_study(target_, keep_as);
    carry_over(target_, draft_);
    wait_for_disk(draft_);
    fs::permissions(draft_, fs::status(target_).permissions());
    if (renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) != 0) {
      // Network file systems cannot swap. A kill between these steps leaves the earlier study under this name.
      const fs::path earlier = target_.string() + ".earlier-" + std::to_string(getpid());
      fs::rename(target_, earlier);
      fs::rename(draft_, target_);
      draft_ = earlier;
    }
    wait_for_disk(target_.parent_path());
    fs::remove_all(draft_);
  }
  draft_.clear();
}

}  // namespace portent
