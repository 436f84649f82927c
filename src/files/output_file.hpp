#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace portent {

/// A file that appears whole or not at all: it is written beside its place, and renamed by commit().
/// An empty path is standard output.
class OutputFile {
 public:
  /// With `durable`, commit() waits for the disk, so that a power cut leaves the old content or the new.
  explicit OutputFile(const std::filesystem::path& path, bool durable = false);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  bool durable_;
  int descriptor_ = 1;
};

void write_file(const std::filesystem::path& path, std::string_view bytes, bool durable = false);

/// Returns once a file's content, or a folder's list of names, would survive a power cut.
void wait_for_disk(const std::filesystem::path& path);

/// Throws if `output` is one of the inputs, which may be folders.
void refuse_overwriting(const std::filesystem::path& output, const std::vector<std::string>& inputs);

}  // namespace portent
