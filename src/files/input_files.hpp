#pragma once

#include <string>
#include <vector>

namespace portent {

struct InputFile {
  std::string path;
  bool is_named = true;  ///< Otherwise it turned up in a folder, and may be no data at all.
};

/// The paths, with each folder replaced by the files under it, in order and through links. A file comes once, however
/// many ways lead to it. Hidden files and studies are passed over.
std::vector<InputFile> find_input_files(const std::vector<std::string>& paths);

/// The paths of those, less the documents that turned up.
std::vector<std::string> expand_folders(const std::vector<std::string>& paths);

}  // namespace portent
