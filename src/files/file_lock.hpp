#pragma once

#include <filesystem>

namespace portent {

/// An exclusive lock on a file or folder, which ends with the object or the process.
class FileLock {
 public:
  /// Creates a missing file. Without `wait`, gives up if another holds the lock.
  explicit FileLock(const std::filesystem::path& path, bool wait = true);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  bool held() const { return held_; }

 private:
  int descriptor_;
  bool held_ = false;
};

}  // namespace portent
