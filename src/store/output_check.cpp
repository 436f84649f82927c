#include "store/output_check.hpp"

#include <algorithm>

#include "store/folder.hpp"
#include "store/study.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> folders_above(const fs::path& path) {
  std::vector<fs::path> folders{fs::weakly_canonical(fs::absolute(path)).parent_path()};
  while (folders.back().has_relative_path()) folders.push_back(folders.back().parent_path());
  return folders;
}

/// Whether `name` is the file, or a file in that zip, or a sheet of that workbook.
bool lies_in(const fs::path& name, const fs::path& file) {
  std::error_code ignored;
  const std::string& whole = name.native();
  for (std::size_t end = whole.size(); end != std::string::npos && end > 0; end = whole.find_last_of("/[", end - 1)) {
    if (fs::equivalent(whole.substr(0, end), file, ignored)) return true;
  }
  return false;
}

/// A study records its inputs as they were typed, and not where. They are looked for from here and from the folders
/// above the study; failing those, from the folders above the output.
bool is_input_of(const fs::path& study, const fs::path& output) {
  const Manifest manifest = Study(study).manifest();
  std::vector<std::string> names{manifest.settings.kb, manifest.settings.corrections, manifest.settings.model};
  std::erase(names, "");
  for (const InputSummary& input : manifest.intake.inputs) {
    if (input.left_out.empty()) names.push_back(input.name);
  }
  std::vector<fs::path> likely = folders_above(study);
  likely.push_back(fs::current_path());
  const std::vector<fs::path> others = folders_above(output);
  return std::ranges::any_of(names, [&](const std::string& name) {
    const auto is_output = [&](const fs::path& base) { return lies_in(base / name, output); };
    const auto has_it = [&](const fs::path& base) {
      std::error_code ignored;
      return fs::exists(base / name, ignored);
    };
    return std::ranges::any_of(likely, is_output) ||
           (std::ranges::none_of(likely, has_it) && std::ranges::any_of(others, is_output));
  });
}

}  // namespace

void check_output(const fs::path& output, const std::vector<std::string>& inputs) {
  if (is_study_file(output)) throw Error(output.string() + ": this is part of a study. Give -o another name.");
  std::vector<std::string> files;
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (input.empty() || !fs::exists(fs::path(input) / study_file::kManifest, ignored)) {
      files.push_back(input);
    } else if (fs::is_regular_file(output, ignored) && is_input_of(input, output)) {
      throw Error(output.string() +
                  ": the study was made from this, and it would be overwritten. Give -o another name.");
    }
  }
  refuse_overwriting(output, files);
}

}  // namespace portent
