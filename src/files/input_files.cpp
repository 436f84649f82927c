#include "files/input_files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/error.hpp"
#include "files/file_names.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

class Visited {
 public:
  /// A missing file is always new, so that reading it reports the fault.
  bool is_new(const fs::path& path) {
    struct stat status{};
    return stat(path == "-" ? "/dev/stdin" : path.c_str(), &status) != 0 ||
           files_.emplace(status.st_dev, status.st_ino).second;
  }

 private:
  std::set<std::pair<dev_t, ino_t>> files_;
};

bool is_document(const fs::path& path) { return file_kind(path.filename().native()) == FileKind::Document; }

void add_files_under(const fs::path& folder, Visited& folders, std::set<std::string>& files) {
  if (!folders.is_new(folder)) return;
  std::error_code failure;
  const std::set<fs::path> entries(fs::directory_iterator(folder, failure), {});
  if (failure) throw Error(folder.string() + ": cannot read the folder: " + failure.message() + ".");
  for (const fs::path& entry : entries) {
    if (file_kind(entry.filename().native()) == FileKind::Litter || fs::is_other(entry, failure)) continue;
    if (!fs::is_directory(entry, failure)) {
      files.insert(entry);
    } else if (!fs::exists(entry / "study.json", failure)) {
      add_files_under(entry, folders, files);
    }
  }
}

}  // namespace

std::vector<InputFile> find_input_files(const std::vector<std::string>& paths) {
  std::vector<InputFile> files;
  Visited visited;
  for (const std::string& path : paths) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) {
      if (visited.is_new(path)) files.push_back({path});
      continue;
    }
    Visited folders;
    std::set<std::string> found;
    add_files_under(path, folders, found);
    if (std::ranges::all_of(found, is_document))
      throw Error(path + ": the folder holds no CSV, JSON, Parquet, workbook or feed file.");
    for (const std::string& file : found) {
      if (visited.is_new(file)) files.push_back({file, false});
    }
  }
  return files;
}

std::vector<std::string> expand_folders(const std::vector<std::string>& paths) {
  std::vector<std::string> data;
  for (InputFile& file : find_input_files(paths)) {
    if (file.is_named || !is_document(file.path)) data.push_back(std::move(file.path));
  }
  return data;
}

}  // namespace portent
