#include "explorer/live_explorer.hpp"

#include <absl/strings/str_cat.h>

#include "store/folder.hpp"

namespace portent {

LiveExplorer::Current LiveExplorer::current() {
  const auto revision = [&] {
    std::string times;
    for (const char* name : {study_file::kManifest, study_file::kEpisodes, study_file::kEdits}) {
      std::error_code missing;  // Study says what is wrong.
      absl::StrAppend(&times, std::filesystem::last_write_time(folder_ / name, missing).time_since_epoch().count());
    }
    return times;
  };
  const std::scoped_lock lock(mutex_);
  if (revision() == current_.revision) return current_;
  if (!std::filesystem::exists(folder_))
    throw Error(folder_.string() + ": there is no such folder. Make a study with: portent run INPUT -o STUDY");
  const FileLock no_swap = hold_in_place(folder_);
  return current_ = {std::make_shared<const Explorer>(Study(folder_)), revision()};
}

}  // namespace portent
